#pragma once

#include "app/common/widgets/controls.h"
#include "views/common/scene.h"

namespace rollscope::app {

/// "2 Pods not serving: why?", in sight only while some track has a finding that needs attention.
class DiagnosisCue : public Button {
    Q_OBJECT

public:
    DiagnosisCue();

    void setScene(const Scene& scene);
    /// The one that it speaks of: the scene's own, if that has a finding.
    int track() const { return m_track; }

private:
    std::shared_ptr<const Snapshot> m_examined;
    int m_preferred = 0;
    int m_track = 0;
};

} // namespace rollscope::app
