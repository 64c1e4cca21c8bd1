#include "model/explanation/report/output.h"

#include "model/base/limits.h"
#include "model/base/problem.h"

#include <fmt/format.h>

namespace rollscope::explanation {

Output& Output::operator<<(std::string_view text)
{
    if (m_text.size() + text.size() > limits::outputBytes) {
        throw InputError({}, fmt::format("the report exceeds its limit of {} MiB of output",
                                         limits::outputBytes >> 20));
    }
    m_text += text;
    return *this;
}

} // namespace rollscope::explanation
