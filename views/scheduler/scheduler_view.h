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

    std::vector<SchedulingPhase> phasesOf(const Story& story, std::size_t step) const override;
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

    /// What is shown at one snapshot.
    struct Shown {
        std::optional<std::size_t> attempt; ///< its index in the log
        std::size_t played = 0;
        std::shared_ptr<const NodeTable> table;
        bool isOfStep = false; ///< the attempt is made in the snapshot's step
    };

    std::optional<std::size_t> attemptAt(const Snapshot& snapshot) const;
    Shown shownAt(const Snapshot& snapshot) const;
    /// The closer of the two ends of a movement.
    const Shown& nearestShown() const;
    static SchedulingPhase phaseOf(const Shown& shown, SchedulingPhase wanted);
    double partProgress() const;
    void pickAttempt(std::size_t index);
    void pickPhase(SchedulingPhase phase);
    void addAttemptTargets(std::vector<HitArea>& targets);
    void addNodeTargets(const NodeTable& table, std::vector<HitArea>& targets);

    std::shared_ptr<const Story> m_story; ///< m_log is for this story and m_track
    int m_track = 0;
    AttemptLog m_log;
    std::optional<PodId> m_selectedPod;
    std::optional<Pick> m_pick;
    Shown m_now;
    Shown m_from; ///< the same as m_now at rest
    std::shared_ptr<const NodeTable> m_scrolledFor;
    SchedulerScroll m_scroll;
    SchedulerLayout m_layout;
};

} // namespace rollscope::views
