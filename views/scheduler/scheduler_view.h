#pragma once

#include "views/common/painted_view.h"
#include "views/scheduler/node_table.h"
#include "views/scheduler/scheduler_layout.h"

namespace rollscope::views {

/// Shows one scheduling attempt node by node: filter, score and bind.
class SchedulerView : public PaintedView {
    Q_OBJECT

public:
    explicit SchedulerView(QWidget* parent = nullptr);

    std::vector<SchedulingPart> partsOf(const Story& story, std::size_t step) const override;
    std::optional<int> trackFor(const Story& story, std::size_t step) const override;
    std::optional<Explanation> explanation() const override;

protected:
    void sceneChanged() override;
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;

private:
    /// The Pod or attempt that the user chose. It applies while the playhead is at `step`.
    struct Pick {
        std::size_t step = 0;
        PodId pod{};
        std::optional<std::size_t> attempt; ///< nothing for the Pod's latest
    };

    std::size_t played() const;
    std::optional<std::size_t> attemptToShow() const;
    void showAttempt(std::optional<std::size_t> attempt);
    bool showsAttemptOfStep() const;
    SchedulingPart shownPart() const;
    double partProgress() const;
    void pickAttempt(std::size_t index);
    void pickPart(SchedulingPart part);
    void addAttemptTargets(std::vector<HitArea>& targets);
    void addNodeTargets(const NodeTable& table, std::vector<HitArea>& targets);

    std::shared_ptr<const Story> m_story; ///< m_log is for this story and m_track
    int m_track = 0;
    AttemptLog m_log;
    std::optional<PodId> m_selectedPod;
    SchedulingPart m_part = SchedulingPart::Bind;
    SchedulingPart m_previousPart = SchedulingPart::Bind;
    std::optional<Pick> m_pick;
    std::optional<std::size_t> m_shown;
    std::size_t m_playedInFrame = 0; ///< events played in the frame shown, if no attempt is
    std::optional<NodeTable> m_table;
    bool m_needsScroll = false; ///< scroll to m_shown at the next layout
    SchedulerScroll m_scroll;
    SchedulerLayout m_layout;
};

} // namespace rollscope::views
