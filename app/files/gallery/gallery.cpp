#include "app/files/gallery/gallery.h"

#include "app/common/widgets/tile_grid.h"
#include "app/files/gallery/thumbnail.h"

#include <algorithm>
#include <set>
#include <utility>

namespace rollscope::app {
namespace {

class CardGrid : public TileGrid {
public:
    using TileGrid::addRow;
    using TileGrid::addTile;
    using TileGrid::TileGrid;
};

/// A heading with a quieter remark, and room for more at its right.
QWidget* sectionHeading(const QString& title, const QString& remark)
{
    auto* heading = new QWidget;
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(heading);
    row->setContentsMargins({});
    row->setSpacing(12);
    row->addWidget(plainLabel(title, "title"));
    row->addWidget(plainLabel(remark, "dim"), 1);
    return heading;
}

int firstUnfinished(const Course& course, const QStringList& finished)
{
    const auto found = std::ranges::find_if(course.lessons, [&](const CourseLesson& lesson) {
        return !finished.contains(lesson.name);
    });
    return found == course.lessons.end() ? 0 : static_cast<int>(found - course.lessons.begin());
}

} // namespace

Gallery::Gallery()
{
    m_column->setContentsMargins({});
    m_column->addLayout(makeHeading());
    m_path = makeShortPathGrid();
    m_column->addWidget(m_path, 1);
    m_column->addStretch();
    showHeading();
    followLook(this, [this](const Look& look) {
        m_column->setSpacing(look.px(12));
        m_column->itemAt(0)->layout()->setSpacing(look.px(12));
        m_path->layout()->setSpacing(look.px(10));
        m_search->setFixedSize(look.px(280), look.px(38));
    });
}

QLayout* Gallery::makeHeading()
{
    m_search->setAccessibleName("Search the lessons");
    m_search->setPlaceholderText("Search the lessons");
    m_search->setClearButtonEnabled(true);
    m_back->setAccessibleName("Back to the first class");
    m_clear->setAccessibleName(m_clear->text());
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout;
    row->addWidget(m_back);
    row->addWidget(m_title);
    row->addWidget(m_summary, 1);
    row->addWidget(m_continue);
    row->addWidget(m_clear);
    row->addWidget(m_search);

    connect(m_back, &Button::clicked, this, [this] { showAll(false); });
    connect(m_continue, &Button::clicked, this, [this] {
        emit shortPathLessonRequested(firstUnfinished(shortPath(), m_state.finished));
    });
    connect(m_clear, &Button::clicked, this, &Gallery::clearProgressRequested);
    connect(m_search, &QLineEdit::textChanged, this, &Gallery::showPage);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (m_list) {
            m_list->findChild<ScenarioCard*>()->click();
        }
    });
    return row;
}

QWidget* Gallery::makeShortPathGrid()
{
    const std::vector<CourseLesson>& lessons = shortPath().lessons;
    auto* path = new CardGrid(1, std::max(2, static_cast<int>(lessons.size()) - 1));
    for (int index = 0; const CourseLesson& lesson : lessons) {
        auto* card =
            new ScenarioCard(m_state, lesson, index + 1,
                             index == 0 ? ScenarioCard::Form::Banner : ScenarioCard::Form::Tile);
        index == 0 ? path->addRow(card, card) : path->addTile(card);
        connect(card, &Button::clicked, this,
                [this, index] { emit shortPathLessonRequested(index); });
        ++index;
    }
    auto* rows = static_cast<QGridLayout*>(path->layout());
    rows->setRowStretch(0, 6);
    rows->setRowStretch(1, 5);

    auto* courses = new CardGrid(1, static_cast<int>(builtInCourses().size()));
    std::size_t count = 0;
    for (const Course& course : builtInCourses()) {
        auto* card = new CourseCard(m_state, course);
        courses->addTile(card);
        connect(card, &Button::clicked, this, [this, &course] { showAll(true, &course); });
        count += course.lessons.size();
    }
    QWidget* heading = sectionHeading("More lessons", "by subject");
    auto* all = new Button(QString("All %1 lessons ›").arg(count), "link");
    all->setAccessibleName("All lessons");
    heading->layout()->addWidget(all);
    connect(all, &Button::clicked, this, [this] { showAll(true); });

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addWidget(path, 1);
    column->addWidget(heading);
    column->addWidget(courses);
    return page;
}

QWidget* Gallery::makeList()
{
    constexpr double narrowestCard = 270;
    auto grid = std::make_unique<CardGrid>(narrowestCard);
    bool isEmpty = true;
    for (const Course& course : builtInCourses()) {
        bool hasHeading = false;
        for (int number = 0; const CourseLesson& lesson : course.lessons) {
            ++number;
            if (!matchesSearch(course, lesson, m_search->text())) {
                continue;
            }
            if (!std::exchange(hasHeading, true)) {
                const bool isWhole = m_search->text().trimmed().isEmpty();
                grid->addRow(
                    sectionHeading(course.title, isWhole ? lengthText(course.lessons) : QString()));
            }
            auto* card = new ScenarioCard(m_state, lesson, number, ScenarioCard::Form::Tile);
            grid->addTile(card);
            connect(card, &Button::clicked, this,
                    [this, card] { emit openRequested(card->name()); });
            isEmpty = false;
        }
    }
    return isEmpty ? nullptr : grid.release();
}

void Gallery::showAll(bool showsAll, const Course* first)
{
    m_showsAll = showsAll;
    m_search->text().isEmpty() ? showPage() : m_search->clear();
    setFocus();
    if (first && m_list) {
        const QList<ScenarioCard*> cards = m_list->findChildren<ScenarioCard*>();
        const auto cardOf = [&](const CourseLesson& lesson) {
            return *std::ranges::find(cards, lesson.name, &ScenarioCard::name);
        };
        // Scrolling back up leaves the course at the top.
        scrollIntoView(*cards.back());
        ScenarioCard* card = cardOf(first->lessons.front());
        card->setFocus();
        scrollIntoView(*card);
    }
}

void Gallery::showPage()
{
    if (m_list) {
        // One of its cards may be handling the key that led here.
        m_list->setParent(nullptr);
        m_list->deleteLater();
    }
    const bool showsList = m_showsAll || !m_search->text().trimmed().isEmpty();
    m_path->setVisible(!showsList);
    m_list = showsList ? makeList() : nullptr;
    if (m_list) {
        m_list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        m_column->insertWidget(1, m_list);
        m_list->show();
        QWidget* before = m_search;
        for (ScenarioCard* card : m_list->findChildren<ScenarioCard*>()) {
            setTabOrder(std::exchange(before, card), card);
        }
    }
    showHeading();
}

void Gallery::showHeading()
{
    const Course& path = shortPath();
    const bool showsPath = !m_path->isHidden();
    const int next = firstUnfinished(path, m_state.finished);
    m_back->setVisible(!showsPath);
    m_title->setText(showsPath                              ? path.title
                     : !m_list                              ? "No lesson matches"
                     : m_search->text().trimmed().isEmpty() ? "All lessons"
                                                            : "Lessons found");
    m_summary->setText(showsPath ? m_state.summaryOf(path)
                       : !m_list ? "Try a word such as probe, GPU or undo."
                                 : "");
    m_continue->setText(QString("Continue with lesson %1 ›").arg(next + 1));
    m_continue->setVisible(showsPath && next > 0);
    m_clear->setVisible(m_showsAll && !m_state.finished.isEmpty());
}

void Gallery::setFinished(const QStringList& names)
{
    m_state.finished = names;
    for (ScenarioCard* card : findChildren<ScenarioCard*>()) {
        card->refresh();
    }
    showHeading();
    update();
}

void Gallery::focusInEvent(QFocusEvent* /*event*/)
{
    QWidget* grid = m_path->isHidden() ? m_list.get() : m_path->layout()->itemAt(0)->widget();
    (grid ? grid : m_search)->setFocus();
}

/// Typing on a card searches, Down goes from the search to what it found, and Esc goes back.
void Gallery::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && m_path->isHidden()) {
        showAll(false);
    } else if (event->key() == Qt::Key_Down && m_search->hasFocus()) {
        setFocus();
    } else if (!event->text().isEmpty() && event->text().front().isLetterOrNumber() &&
               !m_search->hasFocus()) {
        m_search->setFocus();
        m_search->insert(event->text());
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Gallery::showEvent(QShowEvent* /*event*/)
{
    if (!std::exchange(m_wasShown, true)) {
        m_thumbnailJob.start([this](const std::stop_token& stop) {
            makeThumbnails(stop);
            return [] {};
        });
    }
}

void Gallery::makeThumbnails(const std::stop_token& stop)
{
    std::vector<CourseLesson> lessons = shortPath().lessons;
    for (const Course& course : builtInCourses()) {
        lessons.insert(lessons.end(), course.lessons.begin(), course.lessons.end());
    }
    for (std::set<QString> made; const CourseLesson& lesson : lessons) {
        if (stop.stop_requested() || !made.insert(lesson.name).second) {
            continue;
        }
        try {
            m_thumbnailJob.post(stop, [this, name = lesson.name,
                                       thumbnail = std::make_shared<Thumbnail>(lesson.name, stop)] {
                m_state.thumbnails[name] = thumbnail;
                for (ScenarioCard* card : findChildren<ScenarioCard*>()) {
                    if (card->name() == name) {
                        card->update();
                    }
                }
            });
        } catch (const std::exception&) {
            continue; // the card stays blank, and opening it gives the reason
        }
    }
}

} // namespace rollscope::app
