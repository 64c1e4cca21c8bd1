#include "app/teaching/challenges/walkthrough_panel.h"

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/exercise_files.h"
#include "views/common/text.h"

namespace rollscope::app {

namespace {

constexpr const char* sentencesPrompt = "Click a sentence to see it, or press Down.";

} // namespace

WalkthroughPanel::WalkthroughPanel(Walkthrough walkthrough, ExerciseHost& host)
    : m_walkthrough(std::move(walkthrough)), m_host(host),
      m_prompt(
          new TermLabel("Answer aloud first, in about thirty seconds. You may play the run beside "
                        "this for help.",
                        "dim"))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_prompt);
    column->addWidget(m_reveal, 0, Qt::AlignLeft);
    column->addWidget(m_answer);
    column->addStretch();
    setFocusProxy(m_reveal);

    m_answer->hide();
    m_lines->setContentsMargins({});
    for (const AnswerSentence& line : m_walkthrough.answer) {
        addLine(line);
    }
    m_lines->addWidget(plainLabel("FOLLOW-UPS", "group"));
    for (const FollowUp& followUp : m_walkthrough.followUps) {
        addFollowUp(followUp);
    }
    m_lines->addWidget(plainLabel("TRAPS: KEEP IN MIND", "group"));
    for (const std::string& trap : m_walkthrough.traps) {
        m_lines->addWidget(new TermLabel(qt(trap), "clue"));
    }
    addMarks();
    connect(m_reveal, &Button::clicked, this, &WalkthroughPanel::reveal);
    connect(&host.document(), &OpenDocument::revised, this, &WalkthroughPanel::warnOfEditedRun);
    followLook(this, [this](const Look& look) {
        setStyleSheet(panelStyleSheet(look));
        layout()->setSpacing(look.px(8));
        m_lines->setSpacing(look.px(4));
    });
}

void WalkthroughPanel::begin()
{
    m_host.stage().docks().closeAll();
    withScenario(m_walkthrough.answer.front().demonstration->scenario, [] {});
}

SheetEntry WalkthroughPanel::sheetEntry() const
{
    return sheetEntryOf(m_walkthrough);
}

PressableParagraph* WalkthroughPanel::addPressable(const QString& text, const char* role)
{
    auto* added = new PressableParagraph(text, role);
    m_pressables << added;
    m_lines->addWidget(added);
    connect(added, &PressableParagraph::neighbourWanted, this,
            [this, added](int direction) { moveFocusFrom(added, direction); });
    return added;
}

QLabel* WalkthroughPanel::addLine(const AnswerSentence& line)
{
    PressableParagraph* added = addPressable(qt(line.text), "spoken");
    if (!line.demonstration) {
        added->unsetCursor();
        setRole(*added, "said");
        return added;
    }
    m_demonstrated << added;
    added->setAccessibleDescription("Return shows this in the run");
    connect(added, &PressableParagraph::pressed, this, [this, added, &line] {
        for (PressableParagraph* each : m_pressables) {
            each->setCurrent(each == added);
        }
        m_prompt->setText(sentencesPrompt);
        withScenario(line.demonstration->scenario, [this, added, &line] {
            jumpTo(*line.demonstration);
            setFocusProxy(added);
            setFocus();
        });
    });
    return added;
}

void WalkthroughPanel::addFollowUp(const FollowUp& followUp)
{
    PressableParagraph* asked = addPressable("▸ " + qt(followUp.question), "asked");
    asked->setAccessibleDescription("Return reveals the answer");
    QLabel* answer = addLine(followUp.answer);
    answer->hide();
    connect(asked, &PressableParagraph::pressed, this, [this, asked, answer, &followUp] {
        const bool opens = answer->isHidden();
        answer->setVisible(opens);
        asked->setText((opens ? "▾ " : "▸ ") + qt(followUp.question));
        if (opens) {
            moveFocusFrom(asked, 1);
        }
    });
}

void WalkthroughPanel::addMarks()
{
    auto* row = new QHBoxLayout;
    const auto addMark = [&](const QString& text, ExerciseResult result) {
        auto* mark = new Button(text);
        row->addWidget(mark);
        connect(mark, &Button::clicked, this, [this, result] {
            emit finished(result);
            emit nextRequested();
        });
    };
    addMark("I &Knew It", ExerciseResult::Right);
    addMark("&Revisit", ExerciseResult::Missed);
    m_lines->addSpacing(4);
    m_lines->addLayout(row);
}

void WalkthroughPanel::reveal()
{
    m_prompt->setText(sentencesPrompt);
    m_answer->show();
    setFocusProxy(m_pressables.front());
    setFocus();
    m_reveal->hide();
    emit m_pressables.front()->pressed();
}

void WalkthroughPanel::warnOfEditedRun()
{
    if (m_answer->isHidden()) {
        return;
    }
    m_prompt->setText("You have changed the run. The answer is about the one that is built in: "
                      "click a sentence to go back to it.");
    for (PressableParagraph* each : m_pressables) {
        each->setCurrent(false);
    }
}

void WalkthroughPanel::moveFocusFrom(const PressableParagraph* from, int direction)
{
    qsizetype index = m_pressables.indexOf(from) + direction;
    while (m_pressables.value(index) && m_pressables[index]->isHidden()) {
        index += direction;
    }
    PressableParagraph* next = m_pressables.value(index);
    if (!next) {
        if (direction > 0) {
            QWidget* mark = m_answer->findChild<QPushButton*>();
            mark->setFocus();
            scrollIntoView(*mark);
        }
        return;
    }
    next->setFocus();
    scrollIntoView(*next);
    if (m_demonstrated.contains(next)) {
        emit next->pressed();
    }
}

void WalkthroughPanel::withScenario(const std::string& name, const std::function<void()>& then)
{
    if (m_story && name == m_scenario && m_story == m_host.document().story()) {
        then();
        return;
    }
    m_scenario = name;
    m_story.reset();
    m_host.openRun(builtInScenario(name), [this, then] {
        m_story = m_host.document().story();
        then();
    });
}

void WalkthroughPanel::jumpTo(const Demonstration& demonstration)
{
    Stage& stage = m_host.stage();
    m_host.showStep(demonstration.step, demonstration.view);
    stage.views().setTrack(demonstration.track);
    if (demonstration.part) {
        stage.playback().goToPart(static_cast<SchedulingPart>(*demonstration.part));
    }
}

} // namespace rollscope::app
