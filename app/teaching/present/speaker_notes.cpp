#include "app/teaching/present/speaker_notes.h"

#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/page/stage.h"
#include "views/common/text.h"

#include <QVBoxLayout>

namespace rollscope::app {

PresentingScreens chooseScreens(const QList<QRect>& screens, qsizetype current)
{
    if (!screens[current].intersects(screens.front())) {
        return {current, 0};
    }
    for (qsizetype other = 1; other < screens.size(); ++other) {
        if (!screens[other].intersects(screens.front())) {
            return {other, 0};
        }
    }
    return {current, std::nullopt};
}

SpeakerNotes::SpeakerNotes(Stage& stage) : m_stage(stage)
{
    setWindowTitle("Speaker Notes – Rollscope");
    setWindowFlag(Qt::WindowDoesNotAcceptFocus);
    setAttribute(Qt::WA_ShowWithoutActivating);
    setAttribute(Qt::WA_QuitOnClose, false);
    auto* column = new QVBoxLayout(this);
    for (QLabel* label : {m_position, m_headline, m_text, m_notes, m_next}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignTop);
        column->addWidget(label, label == m_notes ? 1 : 0);
    }
    m_notes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    column->addWidget(plainLabel("S swaps the screens  ·  B blanks  ·  Esc leaves", "lead"));
    connect(&stage.views(), &ViewStack::sceneChanged, this, &SpeakerNotes::refresh);
    connect(&stage.lesson(), &LessonGuide::changed, this, &SpeakerNotes::refresh);
}

void SpeakerNotes::resizeEvent(QResizeEvent* /*event*/)
{
    const Look look{lookOf(m_stage).theme, scaleFor(size()) * 1.3};
    setWindowLook(*this, look);
    m_notes->setStyleSheet(QString("font-size: %1px;").arg(look.px(25)));
    layout()->setContentsMargins(look.margins(48, 32));
    layout()->setSpacing(look.px(18));
}

void SpeakerNotes::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void SpeakerNotes::refresh()
{
    if (!isVisible()) {
        return;
    }
    const Playback& playback = m_stage.playback();
    const std::vector<PlayedChapter>& chapters = playback.lesson().chapters;
    QString position = qt(m_stage.views().scene().story->scenario().title).simplified();
    QString headline = chapters.empty() ? QString() : "Between chapters";
    QString text;
    QString notes;
    if (const std::optional<std::size_t> index = playback.chapter()) {
        position += QString(" · chapter %1 of %2").arg(*index + 1).arg(chapters.size());
        headline = qt(chapters[*index].title());
        text = qt(chapters[*index].text());
        notes = qt(chapters[*index].notes);
    }
    const QuestionSession& session = m_stage.lesson().questions();
    if (const QuestionSession::Round* round = session.asked()) {
        const PlayedQuestion& question = round->question;
        headline = qt(question.ask.text);
        text.clear();
        notes = qt("Answer: " + question.choices[question.right] + "\n\n" + question.why);
    } else if (const QuestionSession::Round* answered = session.justAnswered()) {
        notes = qt(answered->question.why) + "\n\n" + notes;
    }
    m_position->setText(position);
    m_headline->setText(headline);
    m_text->setText(text);
    m_notes->setText(notes.trimmed());
    m_next->setText(nextText());
}

QString SpeakerNotes::nextText() const
{
    const Playback& playback = m_stage.playback();
    const std::optional<std::size_t> ahead = playback.chapterAhead();
    if (!ahead) {
        return playback.targetState().isClosing && playback.canGoOn() ? "Next: another lesson" : "";
    }
    const QuestionSession& session = m_stage.lesson().questions();
    const QuestionSession::Round* open = session.nextOpen();
    const bool asksFirst = open && open != session.asked() && open->question.chapter == *ahead;
    return (asksFirst ? "Next: a question, then " : "Next: ") +
           qt(playback.lesson().chapters[*ahead].title());
}

} // namespace rollscope::app
