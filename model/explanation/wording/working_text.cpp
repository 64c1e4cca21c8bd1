#include "model/explanation/wording/working_text.h"

namespace rollscope::explanation {

std::string workingText(const Working& line)
{
    return line.label + ": " + line.sum + (line.result.empty() ? "" : " = " + line.result);
}

} // namespace rollscope::explanation
