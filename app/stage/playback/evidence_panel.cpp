#include "app/stage/playback/evidence_panel.h"

#include "app/stage/playback/step_list.h"

#include <QBoxLayout>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

/// The first of the steps that lead to where the playback rests.
std::size_t firstStepBehind(const Playback& playback)
{
    if (const std::optional<PlaybackStop>& fold = playback.targetState().fold) {
        return fold->firstStep;
    }
    const std::optional<std::size_t> chapter = playback.chapter();
    if (!chapter) {
        return playback.step();
    }
    const std::size_t first = *chapter == 0 ? 0 : playback.lesson().chapters[*chapter - 1].step + 1;
    return std::min(first, playback.step());
}

/// The latest step in the tracks that the chapter draws.
std::size_t stepToExplain(const Playback& playback, std::size_t first)
{
    const Scene& scene = playback.targetState().scene;
    const std::vector<int> drawn = scene.drawnTracks();
    for (std::size_t step = playback.step() + 1; step-- > first;) {
        if (std::ranges::find_first_of(drawn, scene.story->steps()[step].tracks) != drawn.end()) {
            return step;
        }
    }
    return playback.step();
}

} // namespace

QStringList alignedLines(const std::vector<CalculationLine>& arithmetic)
{
    qsizetype labelWidth = 0;
    qsizetype sumWidth = 0;
    for (const CalculationLine& line : arithmetic) {
        labelWidth = std::max(labelWidth, qt(line.label).size());
        // A line without a result may run on under the results of the others.
        sumWidth = std::max(sumWidth, line.result.empty() ? 0 : qt(line.sum).size());
    }
    QStringList lines;
    for (const CalculationLine& line : arithmetic) {
        const QString rest = line.result.empty()
                                 ? qt(line.sum)
                                 : qt(line.sum).leftJustified(sumWidth) + " = " + qt(line.result);
        lines << qt(line.label).leftJustified(labelWidth + 2) + rest;
    }
    return lines;
}

EvidencePanel::EvidencePanel(Playback& playback) : m_playback(playback), m_steps(new StepList)
{
    setAccessibleName("Evidence");
    m_steps->setAccessibleName("Steps behind the caption");
    m_steps->setToolTip("Return or a double click goes to a step");
    m_steps->setCompact();
    m_actor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_arithmetic->setFont(monoFont(16));

    auto* top = new QHBoxLayout;
    top->addWidget(m_actor, 1);
    top->addWidget(m_field);
    auto* column = new QVBoxLayout(m_details);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(m_why);
    column->addWidget(m_arithmetic, 0, Qt::AlignLeft);
    column->addStretch();
    m_scroll->setAccessibleName("Explanation");
    m_scroll->setProperty("role", "notes");
    m_scroll->setFocusPolicy(Qt::TabFocus);
    m_scroll->setWidgetResizable(true);
    m_scroll->setWidget(m_details);
    m_scroll->viewport()->setAutoFillBackground(false);
    m_details->setAutoFillBackground(false);
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_steps, 2);
    row->addWidget(m_scroll, 3);

    connect(m_steps, &StepList::stepRequested, this, &EvidencePanel::showStep);
    connect(m_steps, &StepList::activated, this, [this] { m_playback.goToStep(m_step); });
    connect(m_field, &Button::clicked, this, [this] {
        emit fieldRequested(*m_explanation.field, m_scene.story->steps()[m_step].position.track);
    });
    followLook(this, &EvidencePanel::restyle);
    hide();
}

void EvidencePanel::restyle(const Look& look)
{
    setFixedHeight(look.px(220));
    layout()->setContentsMargins(look.margins(24, 8));
    layout()->setSpacing(look.px(20));
    m_details->layout()->setSpacing(look.px(6));
    setStyleSheet(QString(R"(
rollscope--app--EvidencePanel { background: %1; border-top: 1px solid %2; }
QLabel, QLabel[role=chapter], QLabel[role=code], QPushButton, QListView { font-size: %3px; }
QLabel[role=code] { background: %4; border-radius: %5px; padding: %5px; })")
                      .arg(look.theme->card.name(), look.theme->line.name())
                      .arg(look.px(16))
                      .arg(look.theme->soft.name())
                      .arg(look.px(7)));
}

void EvidencePanel::setScene(const Scene& scene)
{
    m_scene = scene;
    if (isVisible() && (m_shownMove != m_playback.moveCount() || !m_playback.origin())) {
        showCurrentSteps();
    }
}

void EvidencePanel::showEvent(QShowEvent* /*event*/)
{
    if (m_scene.story) {
        m_shownMove = 0;
        showCurrentSteps();
    }
}

void EvidencePanel::showCurrentSteps()
{
    if (std::exchange(m_shownMove, m_playback.moveCount()) != m_playback.moveCount()) {
        const std::size_t first = firstStepBehind(m_playback);
        m_step = stepToExplain(m_playback, first);
        m_steps->setSteps(m_scene.story, first, m_playback.step(), m_step);
        m_steps->setVisible(first < m_playback.step());
    }
    showStep(m_step);
}

void EvidencePanel::showStep(std::size_t step)
{
    m_step = step;
    // Only at the playhead can the view add to an explanation, or a step be partly played.
    m_explanation = step == m_playback.step() && !m_playback.targetState().fold
                        ? m_playback.explanation()
                        : m_scene.story->explain(step);
    QStringList who{QString("Step %1").arg(step + 1), qt(m_explanation.tracks),
                    qt(m_explanation.actor)};
    who.removeAll(QString());
    m_actor->setLine(who.join(" · "));
    m_why->setText(
        qt(m_explanation.headline + ". " + m_explanation.why + ' ' + m_explanation.meanwhile)
            .simplified());
    m_arithmetic->setText(alignedLines(m_explanation.arithmetic).join('\n'));
    m_arithmetic->setVisible(!m_explanation.arithmetic.empty());
    m_field->setVisible(m_explanation.field.has_value());
    if (m_explanation.field) {
        const QString path = qt(m_explanation.field->path);
        m_field->setText("Set by " + withLiteralAmpersands(path.section('.', -1)) + " ›");
        m_field->setAccessibleName("Set by " + path);
        m_field->setToolTip(plainTip("Show " + path + " in the editor"));
    }
    const QString spoken = m_why->text() + '\n' + m_arithmetic->text();
    if (m_scroll->accessibleDescription() != spoken) {
        m_scroll->setAccessibleDescription(spoken);
    }
}

void EvidencePanel::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        emit closeRequested();
    } else {
        QFrame::keyPressEvent(event);
    }
}

} // namespace rollscope::app
