#include "app/teaching/challenges/walkthrough_panel.h"

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/exercise_files.h"
#include "views/common/text.h"

namespace rollscope::app {

namespace {

constexpr const char* sentencesPrompt = "Press Right for the next line, or click one.";

std::shared_ptr<const ChapterDisplay> plainDisplayOf(const ViewStack& views)
{
    return std::make_shared<const ChapterDisplay>(ChapterDisplay{
        .view = views.kind(), .track = views.scene().track, .tracks = views.scene().drawnTracks()});
}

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
    column->addWidget(m_answer, 1);
    column->addStretch();
    column->addWidget(m_marks);
    setFocusProxy(m_reveal);

    // The list scrolls by itself, so that the buttons under it stay in sight.
    auto* list = new QWidget;
    list->setLayout(m_entries);
    m_answer->setProperty("role", "clear");
    m_answer->setWidgetResizable(true);
    m_answer->setFocusPolicy(Qt::NoFocus);
    m_answer->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_answer->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    m_answer->setWidget(list);
    m_answer->viewport()->setAutoFillBackground(false);
    list->setAutoFillBackground(false);
    m_answer->hide();
    m_entries->setContentsMargins({});
    for (const AnswerSentence& line : m_walkthrough.answer) {
        addLine(qt(line.chapter.title()), line);
    }
    m_entries->addWidget(plainLabel("FOLLOW-UPS", "group"));
    for (const FollowUp& followUp : m_walkthrough.followUps) {
        addLine(qt(followUp.question), followUp.answer);
    }
    m_entries->addWidget(plainLabel("TRAPS: KEEP IN MIND", "group"));
    for (const std::string& trap : m_walkthrough.traps) {
        m_entries->addWidget(new TermLabel(qt(trap), "givenHint"));
    }
    m_entries->addStretch();
    addSelfRatingButtons();

    const Playback& playback = host.stage().playback();
    connect(m_reveal, &Button::clicked, this, &WalkthroughPanel::reveal);
    connect(&host.document(), &OpenDocument::revised, this, &WalkthroughPanel::warnOfEditedRun);
    connect(&playback, &Playback::changed, this, &WalkthroughPanel::followPlayback);
    connect(&playback, &Playback::endPassed, this,
            [this] { showLine(m_firstLoaded + m_loadedCount); });
    connect(&playback, &Playback::startPassed, this, [this] { showLine(m_firstLoaded - 1); });
    followLook(this, [this](const Look& look) {
        setStyleSheet(panelStyleSheet(look));
        layout()->setSpacing(look.px(8));
        m_entries->setSpacing(look.px(4));
    });
}

WalkthroughPanel::~WalkthroughPanel()
{
    Playback& playback = m_host.stage().playback();
    playback.disconnect(this);
    playback.setContinuesPastEnds(false, false);
}

void WalkthroughPanel::begin()
{
    m_host.stage().docks().closeAll();
    withScenario(m_walkthrough.answer.front().scenario, [] {});
}

AnswerSheetEntry WalkthroughPanel::sheetEntry() const
{
    return sheetEntryOf(m_walkthrough);
}

void WalkthroughPanel::addLine(const QString& text, const AnswerSentence& sentence)
{
    const std::size_t line = m_lines.size();
    auto* entry = new PressableParagraph(text, "spoken");
    entry->setAccessibleDescription(line < m_walkthrough.answer.size()
                                        ? qt(sentence.chapter.text())
                                        : "Return reveals the answer");
    m_lines.push_back({&sentence, entry});
    m_entries->addWidget(entry);
    connect(entry, &PressableParagraph::pressed, this, [this, line] { showLine(line); });
    connect(entry, &PressableParagraph::neighbourWanted, this,
            [this, line](int direction) { moveFocusFrom(line, direction); });
}

void WalkthroughPanel::addSelfRatingButtons()
{
    auto* row = new QHBoxLayout(m_marks);
    row->setContentsMargins({});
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
    m_marks->hide();
}

void WalkthroughPanel::reveal()
{
    m_answer->show();
    m_marks->show();
    setFocusProxy(m_lines.front().entry);
    setFocus();
    m_reveal->hide();
    showLine(0);
}

void WalkthroughPanel::warnOfEditedRun()
{
    if (!m_answer->isHidden()) {
        m_prompt->setText("You have changed the run. The answer is about the one that is built "
                          "in: click a line to go back to it.");
    }
}

/// A follow-up only takes the focus, so that it can be answered aloud first.
void WalkthroughPanel::moveFocusFrom(std::size_t line, int direction)
{
    const std::size_t next = line + static_cast<std::size_t>(direction);
    if (next < m_walkthrough.answer.size()) {
        showLine(next);
    } else if (next < m_lines.size()) {
        m_lines[next].entry->setFocus();
        scrollIntoView(*m_lines[next].entry);
    } else if (direction > 0) {
        m_marks->findChild<QPushButton*>()->setFocus();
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

void WalkthroughPanel::showLine(std::size_t line)
{
    const std::string& own = m_lines[line].sentence->scenario;
    m_prompt->setText(sentencesPrompt);
    withScenario(own.empty() ? std::string(m_scenario) : own, [this, line] {
        Playback& playback = m_host.stage().playback();
        const std::optional<std::size_t> present = playback.chapter();
        const bool isLoaded = !playback.lesson().chapters.empty() && line >= m_firstLoaded &&
                              line < m_firstLoaded + m_loadedCount;
        if (!isLoaded) {
            loadChaptersAround(line);
        }
        const std::size_t chapter = line - m_firstLoaded;
        const bool isNeighbour = isLoaded && (present == chapter + 1 || present == chapter - 1);
        isNeighbour ? playback.moveToChapter(chapter) : playback.goToChapter(chapter);
        setFocusProxy(m_lines[line].entry);
        setFocus();
    });
}

void WalkthroughPanel::loadChaptersAround(std::size_t line)
{
    const std::vector<AnswerSentence>& answer = m_walkthrough.answer;
    std::size_t end = line + 1;
    for (m_firstLoaded = line; line < answer.size() && m_firstLoaded > 0 &&
                               answer[m_firstLoaded - 1].scenario == m_scenario;) {
        --m_firstLoaded;
    }
    while (end < answer.size() && answer[end].scenario == m_scenario) {
        ++end;
    }
    m_loadedCount = end - m_firstLoaded;

    Playback& playback = m_host.stage().playback();
    PlayedLesson lesson;
    for (std::size_t index = m_firstLoaded; index < end; ++index) {
        const AnswerSentence& sentence = *m_lines[index].sentence;
        PlayedChapter& chapter = lesson.chapters.emplace_back(sentence.chapter);
        if (sentence.scenario.empty()) {
            // It has no picture of its own, so the present one stays.
            chapter.position = playback.position();
            chapter.step = playback.step();
            chapter.display = playback.chapter() ? playback.targetState().scene.display
                                                 : plainDisplayOf(m_host.stage().views());
        }
    }
    numberDisplaysAndReserveParts(lesson.chapters);
    playback.setLesson(std::move(lesson));
}

void WalkthroughPanel::followPlayback()
{
    Playback& playback = m_host.stage().playback();
    const std::optional<std::size_t> chapter = playback.chapter();
    for (std::size_t line = 0; line < m_lines.size(); ++line) {
        PressableParagraph& entry = *m_lines[line].entry;
        if (const bool isCurrent = chapter && line == m_firstLoaded + *chapter;
            isCurrent != entry.isCurrent()) {
            entry.setCurrent(isCurrent);
            if (isCurrent) {
                scrollIntoView(entry);
                if (m_answer->isAncestorOf(window()->focusWidget())) {
                    entry.setFocus();
                }
            }
        }
    }
    const bool isLoaded = m_loadedCount > 0 && !playback.lesson().chapters.empty();
    playback.setContinuesPastEnds(isLoaded && m_firstLoaded > 0,
                                  isLoaded && m_firstLoaded + m_loadedCount < m_lines.size());
}

} // namespace rollscope::app
