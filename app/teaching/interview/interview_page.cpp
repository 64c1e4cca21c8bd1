#include "app/teaching/interview/interview_page.h"

#include "app/common/widgets/look.h"
#include "app/teaching/interview/exercise_session.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QBoxLayout>

#include <algorithm>

namespace rollscope::app {

QString ProgressMeters::Meter::text() const
{
    if (tried == 0) {
        return all == 0 ? "none tried yet" : QString("none of %1 tried yet").arg(all);
    }
    const QString score = QString("%1 of %2 right").arg(right).arg(all);
    return tried == right ? score : score + QString(" · %1 to revisit").arg(tried - right);
}

void ProgressMeters::setProgress(std::span<const Exercise> listed,
                                 const InterviewProgress& progress)
{
    m_meters = {};
    const auto count = [this](ExerciseKind kind, const ExerciseRecord* record) {
        Meter& meter = m_meters[static_cast<std::size_t>(kind)];
        ++meter.all;
        meter.tried += record ? 1 : 0;
        meter.right += record && record->last == ExerciseResult::Right ? 1 : 0;
    };
    for (const Exercise& exercise : listed) {
        count(exercise.kind, progress.find(exercise.kind, exercise.id));
    }
    for (const ExerciseRecord& record : progress.records()) {
        if (record.kind == ExerciseKind::Drill) {
            count(record.kind, &record);
        }
    }
    QStringList spoken;
    for (int kind = 0; const Meter& meter : m_meters) {
        spoken << exerciseKindLabel(static_cast<ExerciseKind>(kind++)) + "s: " + meter.text();
    }
    setAccessibleName("Progress");
    setAccessibleDescription(spoken.join(". "));
    update();
}

ProgressMeters::ProgressMeters()
{
    followLook(this, [this](const Look& look) { setMinimumHeight(look.px(144)); });
}

void ProgressMeters::paintEvent(QPaintEvent* /*event*/)
{
    const LookPainter painter(*this);
    const Theme& theme = painter.canvas().theme;
    const Canvas& canvas = painter.canvas();
    const QRectF& panel = painter.area();
    drawPanel(canvas, panel);
    QRectF rest = centred(panel, panel.width() - 40, 126);
    for (int kind = 0; const Meter& meter : m_meters) {
        const QRectF words = cutTop(rest, 26);
        drawText(canvas, words, exerciseKindLabel(static_cast<ExerciseKind>(kind++)) + "s",
                 {textFont(14, QFont::DemiBold), theme.ink});
        drawText(canvas, words, meter.text(), {textFont(14), theme.dim, Qt::AlignRight});
        const QRectF bar = cutTop(rest, 8);
        const auto fill = [&](int count, const QColor& colour) {
            const double share = static_cast<double>(count) / std::max(1, meter.all);
            fillRounded(canvas, {bar.topLeft(), QSizeF(bar.width() * share, bar.height())}, 4,
                        colour);
        };
        fillRounded(canvas, bar, 4, theme.line);
        fill(meter.tried, theme.tint(theme.harm, 0.55));
        fill(meter.right, theme.good);
        cutTop(rest, 8);
    }
}

namespace {

constexpr double narrowestTile = 260;
constexpr int mostTilesInARow = 4;
constexpr std::size_t revisitsShown = mostTilesInARow;

/// Nothing for the first card, which is of mixed drills.
std::optional<DrillTopic> topicOfCard(std::size_t card)
{
    return card == 0 ? std::nullopt : std::optional(drillTopics[card - 1].topic);
}

ExerciseCard::Content topicContent(std::optional<DrillTopic> topic,
                                   const InterviewProgress& progress)
{
    int tries = 0;
    int right = 0;
    for (const ExerciseRecord& record : progress.records()) {
        if (record.kind == ExerciseKind::Drill &&
            (!topic || readDrillCode(record.id)->topic().topic == topic)) {
            ++tries;
            right += record.last == ExerciseResult::Right ? 1 : 0;
        }
    }
    const DrillCode code{topic};
    const DrillTopicEntry& entry = code.topic();
    return {topic ? qt(entry.title) : "Mixed drills",
            topic ? qt(entry.summary) : "Every topic in turn.",
            tries == 0 ? "New" : QString("%1 of %2 right").arg(right).arg(tries),
            tries == 0       ? Tone::Plain
            : right == tries ? Tone::Good
                             : Tone::Accent,
            drillThumbnail(topic)};
}

ExerciseCard::Content exerciseContent(const Exercise& exercise, const InterviewProgress& progress)
{
    const ExerciseRecord* record = progress.find(exercise.kind, exercise.id);
    constexpr std::array tones{Tone::Harm, Tone::Accent, Tone::Good};
    return {exerciseName(exercise),
            qt(exercise.summary),
            record ? resultLabel(record->last) : "New",
            record ? tones[static_cast<std::size_t>(record->last)] : Tone::Plain,
            {}};
}

ExerciseCard::Content endlessContent(const InterviewProgress& progress)
{
    int tried = 0;
    int right = 0;
    for (const ExerciseRecord& record : progress.records()) {
        if (record.kind == ExerciseKind::Challenge && readChallengeCode(record.id)) {
            ++tried;
            right += record.last == ExerciseResult::Right ? 1 : 0;
        }
    }
    return {"Endless incidents",
            qt(ChallengeCode().exercise().summary),
            tried == 0 ? "New" : QString("%1 of %2 right").arg(right).arg(tried),
            tried == 0 ? Tone::Plain : Tone::Accent,
            {}};
}

Button* linkFollowing(QAction* action, const QString& text)
{
    auto* link = new Button(text, "link");
    link->follow(action);
    const auto showIfEnabled = [link, action] { link->setHidden(!action->isEnabled()); };
    QObject::connect(action, &QAction::changed, link, showIfEnabled);
    return link;
}

} // namespace

InterviewPage::InterviewPage(const InterviewActions& actions, std::vector<Exercise> listed,
                             ProgressFile& file)
    : TileGrid(narrowestTile, mostTilesInARow), m_listed(std::move(listed)), m_file(file),
      m_banner(makeBanner(actions))
{
    m_saveError->setWordWrap(true);
    addRow(m_saveError);
    addRow(m_banner, m_start);

    addSection("To revisit", "These come back until you get them right.", actions.revisit);
    for (std::size_t index = 0; index < revisitsShown; ++index) {
        m_revisitCards.push_back(addCard([this, index] { emit revisitRequested(index); }));
    }
    addSection("Drills", "Work it out, then see the run. They never run out.", nullptr);
    for (std::size_t index = 0; index <= drillTopics.size(); ++index) {
        m_topicCards.push_back(addCard([this, index] { emit topicRequested(topicOfCard(index)); }));
    }
    m_codeTile = makeCodeTile();
    addTile(m_codeTile, m_code);
    addSection("Walkthroughs", "What interviewers ask, answered in thirty seconds.",
               actions.revisionSheet);
    addListed(ExerciseKind::Walkthrough);
    addSection("Challenges", "Find what is broken, or reach a goal.", nullptr);
    addListed(ExerciseKind::Challenge);
    m_endlessCard = addCard([this] { emit endlessRequested(std::nullopt); });
    followLook(this, [this](const Look& look) {
        m_banner->layout()->setContentsMargins(look.margins(26, 20));
        m_banner->layout()->setSpacing(look.px(30));
        m_codeTile->layout()->setContentsMargins(look.margins(16, 14));
        for (QWidget* heading : m_headings) {
            heading->layout()->setContentsMargins(0, look.px(10), 0, 0);
        }
    });
}

QFrame* InterviewPage::makeBanner(const InterviewActions& actions)
{
    m_start->follow(actions.round);
    QLabel* lead = plainLabel("Walkthroughs, drills and a challenge against the clock. It ends "
                              "with what to revisit, and a sheet of the answers.",
                              "lead");
    lead->setWordWrap(true);
    auto* banner = new QFrame;
    banner->setProperty("role", "card");
    auto* row = new QHBoxLayout(banner);
    auto* words = new QVBoxLayout;
    auto* buttons = new QHBoxLayout;
    row->addLayout(words, 56);
    row->addWidget(m_meters, 44);
    words->addWidget(plainLabel("A twenty-minute round", "heading"));
    words->addWidget(lead);
    words->addStretch();
    words->addLayout(buttons);
    words->setSpacing(6);
    buttons->addWidget(m_start);
    buttons->addWidget(linkFollowing(actions.summary, "Last Round"));
    buttons->addStretch();
    buttons->addWidget(linkFollowing(actions.reset, "Reset Progress…"));
    return banner;
}

QFrame* InterviewPage::makeCodeTile()
{
    auto* tile = new QFrame;
    tile->setProperty("role", "card");
    tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_code->setAccessibleName("Drill code");
    m_code->setPlaceholderText("M-7K2Q");
    m_codeHint->setWordWrap(true);
    const auto explain = [this] {
        m_codeHint->setText("The code of a drill or an incident gives the same one to anyone.");
    };
    explain();
    auto* go = new Button("Open");
    go->setAccessibleName("Open the code");
    auto* column = new QVBoxLayout(tile);
    auto* row = new QHBoxLayout;
    column->addWidget(plainLabel("From a code", "title"));
    column->addWidget(m_codeHint);
    column->addStretch();
    column->addLayout(row);
    m_code->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    row->addWidget(m_code);
    row->addWidget(go);
    connect(m_code, &QLineEdit::textEdited, this, explain);
    connect(m_code, &QLineEdit::returnPressed, this, &InterviewPage::openTypedCode);
    connect(go, &Button::clicked, this, &InterviewPage::openTypedCode);
    return tile;
}

void InterviewPage::openTypedCode()
{
    if (const std::optional<DrillCode> code = readDrillCode(m_code->text().toStdString())) {
        setFocusProxy(m_code);
        emit codeRequested(*code);
    } else if (const auto incident = readChallengeCode(m_code->text().toStdString())) {
        setFocusProxy(m_code);
        emit endlessRequested(incident);
    } else {
        m_codeHint->setText("That is not a drill's code. A code is a letter and four characters, "
                            "such as M-7K2Q.");
    }
}

void InterviewPage::askForCode()
{
    m_code->setFocus();
    m_code->selectAll();
}

void InterviewPage::addSection(const QString& title, const QString& about, QAction* action)
{
    auto* heading = m_headings.emplace_back(new QWidget);
    auto* row = new QHBoxLayout(heading);
    row->addWidget(plainLabel(title, "heading"));
    row->addWidget(plainLabel("  " + about, "dim"), 1);
    if (action != nullptr) {
        row->addWidget(linkFollowing(action, action->text().remove('&')));
    }
    addRow(heading);
}

ExerciseCard* InterviewPage::addCard(const std::function<void()>& open)
{
    auto* card = new ExerciseCard;
    addTile(card);
    connect(card, &Button::clicked, this, open);
    return card;
}

void InterviewPage::addListed(ExerciseKind kind)
{
    for (const Exercise& exercise : m_listed) {
        if (exercise.kind == kind) {
            m_listedCards.emplace_back(
                exercise, addCard([this, exercise] { emit exerciseRequested(exercise); }));
        }
    }
}

void InterviewPage::showProgress()
{
    m_file.reload();
    const InterviewProgress& progress = m_file.progress();
    m_saveError->setText("Your results are not being saved, and the file is left as it is. " +
                         m_file.saveError());
    m_saveError->setHidden(m_file.saveError().isEmpty());
    m_meters->setProgress(m_listed, progress);
    for (std::size_t index = 0; index < m_topicCards.size(); ++index) {
        m_topicCards[index]->setContent(topicContent(topicOfCard(index), progress));
    }
    for (const auto& [exercise, card] : m_listedCards) {
        card->setContent(exerciseContent(exercise, progress));
    }
    m_endlessCard->setContent(endlessContent(progress));
    showRevisits();
    emit progressShown();
}

void InterviewPage::showRevisits()
{
    const std::vector<Exercise> missed = exercisesToRevisit(m_listed, m_file.progress());
    m_headings.front()->setHidden(missed.empty());
    for (std::size_t index = 0; index < m_revisitCards.size(); ++index) {
        m_revisitCards[index]->setHidden(index >= missed.size());
        if (index < missed.size()) {
            m_revisitCards[index]->setContent(exerciseContent(missed[index], m_file.progress()));
        } else if (focusProxy() == m_revisitCards[index]) {
            setFocusProxy(m_start);
        }
    }
}

void InterviewPage::showEvent(QShowEvent* /*event*/)
{
    showProgress();
}

} // namespace rollscope::app
