#include "model/wording/working_text.h"

namespace rollscope {

std::string workingText(const Working& line)
{
    return line.label + ": " + line.sum + (line.result.empty() ? "" : " = " + line.result);
}

} // namespace rollscope
