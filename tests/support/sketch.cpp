#include "tests/support/sketch.h"

#include "model/simulation/analysis/diagnosis.h"

namespace rollscope::testing {

QString causesAt(const Frame& frame)
{
    QStringList causes;
    for (const Finding& finding : diagnose(frame).findings) {
        if (const std::string_view cause = causeName(frame, finding); !cause.empty()) {
            causes << QString::fromStdString(std::string(cause));
        }
    }
    causes.removeDuplicates();
    return causes.join(' ');
}

} // namespace rollscope::testing
