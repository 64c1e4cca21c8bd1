#pragma once

#include "model/teaching/drills/progress.h"

#include <QWidget>

namespace rollscope::app {

/// How a round went: what to revisit, and what went well. Every exercise is a link.
class RoundSummary : public QWidget {
    Q_OBJECT

public:
    RoundSummary(std::span<const RoundExercise> turns, QAction* saveSheet, QAction* newRound);

signals:
    void exerciseRequested(const rollscope::teaching::Exercise& exercise);

private:
    QLayout* makeList(std::span<const RoundExercise> turns, bool wentWell);
};

} // namespace rollscope::app
