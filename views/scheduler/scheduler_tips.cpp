#include "views/scheduler/scheduler_tips.h"

#include "model/explanation/wording/common_unit.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/working_text.h"
#include "views/common/text.h"

namespace rollscope::views {

QString describeNodeVerdict(const NodeBoard& board, NodeId id)
{
    const NodeState& node = board.frame.nodes[id];
    const NodeVerdict* verdict = board.verdictOn(id);
    QStringList lines{"Node " + qt(node.name())};
    for (const std::string& resource : board.resources) {
        const Amount free = std::max<Amount>(node.free(resource), 0);
        const Amount added = board.requestFor(resource);
        const CommonUnit unit(resource, {free, added});
        QString line = qt(resource + ": " + unit.quantity(free) + " free");
        if (verdict && verdict->passed()) {
            line += qt(" before, " + unit.quantity(free - added) + " after");
        }
        lines.append(line);
    }
    if (verdict && verdict->objection) {
        for (const FitFailure::Reason& reason : reasonsOf(*verdict->objection)) {
            lines.append(qt("“" + reason.text + "”"));
        }
        lines.append(qt(objectionText(board.frame, *verdict->objection)));
    } else if (verdict && !verdict->parts.empty()) {
        lines.append(QString("Score: %1 = %2").arg(qt(scoreSumText(*verdict))).arg(verdict->total));
    }
    return lines.join('\n');
}

QString describeScorePart(const Attempt& attempt, NodeId node, std::size_t column)
{
    QStringList lines{qt(attempt.columns[column].name)};
    for (const Working& line : scoreWorkings(attempt, node, column)) {
        lines.append(qt(workingText(line)));
    }
    if (attempt.columns[column].isEqualEverywhere) {
        lines.append("The same on every node, so it does not affect the choice.");
    }
    return lines.join('\n');
}

QString describeAttempt(const Frame& frame, const LoggedAttempt& attempt)
{
    const std::string when = attempt.event ? "At " + clockText(attempt.at) : "From the start";
    const std::string outcome =
        attempt.node ? "bound to " + frame.nodes[*attempt.node].name() : "no node fits";
    return qt(frame.pods[attempt.pod].name + "\n" + when + ": " + outcome);
}

} // namespace rollscope::views
