#include "app/interview/interview_page.h"

#include "app/interview/exercise_words.h"
#include "app/widgets/tile_keys.h"
#include "model/drills/round.h"
#include "views/common/text.h"

#include <QKeyEvent>

#include <algorithm>

namespace rollscope {
namespace {

constexpr std::size_t revisitsShown = 4;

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
    const DrillTopicEntry& entry = DrillCode{topic}.topic();
    return {topic ? qt(entry.title) : "Mixed drills",
            topic ? qt(entry.summary) : "Every topic in turn.",
            tries == 0 ? "New" : QString("%1 of %2 right").arg(right).arg(tries),
            tries == 0       ? Tone::Plain
            : right == tries ? Tone::Good
                             : Tone::Accent,
            sketchOf(topic)};
}

ExerciseCard::Content exerciseContent(const Exercise& exercise, const InterviewProgress& progress)
{
    const ExerciseRecord* record = progress.find(exercise.kind, exercise.id);
    constexpr std::array tones{Tone::Harm, Tone::Accent, Tone::Good};
    return {exerciseName(exercise),
            qt(exercise.summary),
            record ? resultWord(record->last) : "New",
            record ? tones[static_cast<std::size_t>(record->last)] : Tone::Plain,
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
    : m_listed(std::move(listed)), m_file(file), m_banner(makeBanner(actions))
{
    m_grid->setContentsMargins({});
    m_trouble->setWordWrap(true);
    m_trouble->setParent(this);
    m_banner->setParent(this);
    setFocusProxy(m_start);

    addShelf("To revisit", "These come back until you get them right.", actions.revisit);
    for (std::size_t index = 0; index < revisitsShown; ++index) {
        m_revisitCards.push_back(addCard([this, index] { emit revisitRequested(index); }));
    }
    addShelf("Drills", "Work it out, then see the run. They never run out.", nullptr);
    for (std::size_t index = 0; index <= drillTopics.size(); ++index) {
        m_topicCards.push_back(addCard([this, index] { emit topicRequested(topicOfCard(index)); }));
    }
    m_codeTile = makeCodeTile();
    m_shelves.back().tiles.push_back(m_codeTile);
    addShelf("Walkthroughs", "What interviewers ask, answered in thirty seconds.",
             actions.revisionSheet);
    addListed(ExerciseKind::Walkthrough);
    addShelf("Challenges", "Find what is broken, or reach a goal.", nullptr);
    addListed(ExerciseKind::Challenge);
}

QFrame* InterviewPage::makeBanner(const InterviewActions& actions)
{
    m_start->follow(actions.round);
    m_start->installEventFilter(this);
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
    auto* tile = new QFrame(this);
    tile->setProperty("role", "card");
    tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_code->setAccessibleName("Drill code");
    m_code->setPlaceholderText("M-7K2Q");
    m_code->installEventFilter(this);
    m_codeHint->setWordWrap(true);
    const auto explain = [this] {
        m_codeHint->setText("Every drill shows a code, which gives the same drills to anyone.");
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
    } else {
        m_codeHint->setText("That is not a drill's code. One is a letter and four more signs, "
                            "such as M-7K2Q.");
    }
}

void InterviewPage::askForCode()
{
    m_code->setFocus();
    m_code->selectAll();
}

void InterviewPage::addShelf(const QString& title, const QString& about, QAction* action)
{
    auto* heading = new QWidget(this);
    auto* row = new QHBoxLayout(heading);
    row->addWidget(plainLabel(title, "heading"));
    row->addWidget(plainLabel("  " + about, "dim"), 1);
    if (action != nullptr) {
        row->addWidget(linkFollowing(action, action->text().remove('&')));
    }
    m_shelves.push_back({heading, {}});
}

ExerciseCard* InterviewPage::addCard(const std::function<void()>& open)
{
    auto* card = new ExerciseCard;
    card->setParent(this);
    card->installEventFilter(this);
    m_shelves.back().tiles.push_back(card);
    connect(card, &Button::clicked, this, [this, card, open] {
        setFocusProxy(card); // where the keyboard resumes on coming back
        open();
    });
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
    m_trouble->setText("Your results are not being saved, and the file is left as it is. " +
                       m_file.trouble());
    m_trouble->setHidden(m_file.trouble().isEmpty());
    m_meters->setProgress(m_listed, progress);
    for (std::size_t index = 0; index < m_topicCards.size(); ++index) {
        m_topicCards[index]->setContent(topicContent(topicOfCard(index), progress));
    }
    for (const auto& [exercise, card] : m_listedCards) {
        card->setContent(exerciseContent(exercise, progress));
    }
    showRevisits();
    emit progressShown();
}

void InterviewPage::showRevisits()
{
    const std::vector<Exercise> missed = exercisesToRevisit(m_listed, m_file.progress());
    m_shelves.front().heading->setHidden(missed.empty());
    for (std::size_t index = 0; index < m_revisitCards.size(); ++index) {
        m_revisitCards[index]->setHidden(index >= missed.size());
        if (index < missed.size()) {
            m_revisitCards[index]->setContent(exerciseContent(missed[index], m_file.progress()));
        } else if (focusProxy() == m_revisitCards[index]) {
            setFocusProxy(m_start);
        }
    }
}

void InterviewPage::setLook(const Look& look)
{
    m_look = look;
    m_grid->setSpacing(look.px(14));
    m_banner->layout()->setContentsMargins(look.margins(26, 20));
    m_banner->layout()->setSpacing(look.px(30));
    m_codeTile->layout()->setContentsMargins(look.margins(16, 14));
    m_meters->setLook(look);
    for (const Shelf& shelf : m_shelves) {
        shelf.heading->layout()->setContentsMargins(0, look.px(10), 0, 0);
    }
    for (ExerciseCard* card : findChildren<ExerciseCard*>()) {
        card->setLook(look);
    }
    arrange();
}

void InterviewPage::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void InterviewPage::showEvent(QShowEvent* /*event*/)
{
    showProgress();
}

void InterviewPage::arrange()
{
    const int columns = width() >= m_look.px(1040) ? 4 : width() >= m_look.px(780) ? 3 : 2;
    if (std::exchange(m_columns, columns) == columns) {
        return;
    }
    for (int column = 0; column < 4; ++column) {
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    int cell = 0;
    const auto place = [&](QWidget* widget, int span) {
        cell += cell % columns + span > columns ? columns - cell % columns : 0;
        m_grid->removeWidget(widget);
        m_grid->addWidget(widget, cell / columns, cell % columns, 1, span);
        cell += span;
    };
    place(m_trouble, columns);
    place(m_banner, columns);
    for (const Shelf& shelf : m_shelves) {
        place(shelf.heading, columns);
        std::ranges::for_each(shelf.tiles, [&](QWidget* tile) { place(tile, 1); });
    }
}

bool InterviewPage::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool isAcross = key == Qt::Key_Left || key == Qt::Key_Right;
    const bool isTyping = watched == m_code && isAcross && !m_code->text().isEmpty();
    if (key < Qt::Key_Left || key > Qt::Key_Down || isTyping) {
        return false;
    }
    std::vector<QWidget*> stops{m_start};
    for (const Shelf& shelf : m_shelves) {
        std::ranges::copy_if(shelf.tiles, std::back_inserter(stops), &QWidget::isVisible);
    }
    auto* from = watched == m_code ? m_codeTile : static_cast<QWidget*>(watched);
    if (QWidget* to = tileBeside(stops, *from, key)) {
        (to == m_codeTile ? m_code : to)->setFocus(Qt::TabFocusReason);
    }
    return true;
}

} // namespace rollscope
