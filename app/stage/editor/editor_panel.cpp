#include "app/stage/editor/editor_panel.h"

#include "app/common/widgets/look.h"
#include "model/kubernetes/api/trees.h"
#include "views/common/text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QRegularExpression>

#include <algorithm>

namespace rollscope::app {
namespace {

/// The location of the longest prefix of `path` that is in the text, and whether that is the whole
/// path.
std::pair<Place, bool> writtenPartOf(const QString& path, Value tree)
{
    static const QRegularExpression separators(R"([.\[\]])");
    Place place = tree.place();
    for (const QString& step : path.split(separators, Qt::SkipEmptyParts)) {
        const std::size_t index = step.toUInt();
        tree = Value(index < tree.items().size() ? tree.items()[index] : tree[step.toStdString()]);
        if (!tree.place().source || tree.origin() == Origin::Default) {
            return {place, false};
        }
        place = tree.place();
    }
    return {place, true};
}

} // namespace

EditorPanel::EditorPanel(OpenDocument& document) : m_document(document)
{
    setProperty("role", "side");
    m_files->setAccessibleName("File");
    m_files->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_search->setAccessibleName("Find");
    m_search->setPlaceholderText("Find");
    m_remark->setWordWrap(true);
    m_remark->hide();
    m_problems->setAccessibleName("Problems");
    m_problems->setWordWrap(true);
    m_problems->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_problems->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);

    auto* head = new QHBoxLayout;
    head->addWidget(m_files, 2);
    head->addWidget(m_name, 2);
    head->addWidget(m_search, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(head);
    column->addWidget(m_remark);
    column->addWidget(m_text, 1);
    column->addWidget(m_problems);

    connect(m_text, &CodeEdit::typed, this, &EditorPanel::applyTyping);
    connect(m_files, &QComboBox::activated, this, [this] { showSource(false); });
    connect(m_search, &QLineEdit::textEdited, this, [this] { find(QTextCursor::Left, {}); });
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(m_problems, signal, this,
                [this](QListWidgetItem* item) { showPlace(m_listed[m_problems->row(item)]); });
    }
    connect(&document, &OpenDocument::opened, this, [this] {
        m_files->clear();
        m_shown.reset();
        showSource(false);
    });
    connect(&document, &OpenDocument::edited, this, [this] { showSource(m_shown != nullptr); });
    connect(&document, &OpenDocument::revised, this, &EditorPanel::showProblems);
    connect(&document, &OpenDocument::rejected, this, &EditorPanel::showProblems);
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins(look.margins(10, 8));
        layout()->setSpacing(look.px(6));
        m_problems->setFixedHeight(look.px(76));
        showProblems();
    });
}

QSize EditorPanel::sizeHint() const
{
    return {lookOf(*this).px(490), lookOf(*this).px(400)};
}

/// A focus proxy would make Tab skip the file's name and Find.
void EditorPanel::focusInEvent(QFocusEvent* /*event*/)
{
    m_text->setFocus();
}

void EditorPanel::showEvent(QShowEvent* /*event*/)
{
    if (!m_document.document().sources.empty()) {
        showSource(m_shown != nullptr);
        showProblems();
    }
}

/// Does nothing while the editor is hidden, because the file may be large.
void EditorPanel::showSource(bool follows)
{
    if (!isVisible()) {
        return;
    }
    const auto& sources = m_document.document().sources;
    const int index = std::clamp(m_files->currentIndex(), 0, static_cast<int>(sources.size()) - 1);
    m_files->clear();
    for (const auto& source : sources) {
        m_files->addItem(qt(baseName(source->name)));
    }
    m_files->setCurrentIndex(index);
    m_files->setVisible(sources.size() > 1);
    m_name->setVisible(sources.size() == 1);
    m_name->setLine(m_files->currentText());
    showRemark({});
    if (std::exchange(m_shown, sources[index]) != sources[index]) {
        m_text->setSource(m_shown->text, follows);
    }
    if (!follows) {
        showProblems();
    }
}

void EditorPanel::showProblems()
{
    if (!m_shown) {
        return;
    }
    m_problems->clear();
    m_listed.clear();
    const auto list = [this](const std::vector<Problem>& problems, const QString& kind) {
        std::vector<Problem> here;
        for (const Problem& problem : problems) {
            const Place& place = problem.place;
            const bool isHere = place.source && place.source->name == m_shown->name;
            const QString file =
                place.source && !isHere ? " in " + qt(baseName(place.source->name)) : "";
            const QString line = place.line > 0 ? QString(" on line %1").arg(place.line) : "";
            m_problems->addItem(kind + file + line + ": " + qt(problem.message));
            m_listed.push_back(place);
            if (isHere && place.line > 0) {
                here.push_back(problem);
            }
        }
        return here;
    };
    const std::vector<Problem>& errors = m_document.problems();
    const std::vector<Problem> marked = list(errors, "Error");
    m_text->markProblems(marked, errors.empty() && m_document.story()
                                     ? list(m_document.story()->scenario().warnings, "Warning")
                                     : std::vector<Problem>());
    m_problems->setVisible(!m_listed.empty());
    if (m_text->hasFocus()) {
        layout()->activate();
        m_text->ensureCursorVisible();
    }
}

void EditorPanel::showFirstProblem()
{
    if (!m_listed.empty()) {
        showPlace(m_listed.front());
    }
}

bool EditorPanel::showPlace(const Place& place)
{
    const auto& sources = m_document.document().sources;
    const auto found = std::ranges::find_if(sources, [&](const auto& source) {
        return place.source && place.line > 0 && source->name == place.source->name;
    });
    if (found == sources.end()) {
        return false;
    }
    // A copy: showing another file rebuilds m_listed, which `place` may refer into.
    const Place wanted = place; // NOLINT(performance-unnecessary-copy-initialization)
    if (*found != m_shown) {
        m_files->setCurrentIndex(static_cast<int>(found - sources.begin()));
        showSource(false);
    }
    m_text->select(wanted);
    return true;
}

void EditorPanel::showField(const Field& field, const Track& track)
{
    const QString path = qt(field.path);
    const auto [place, isWritten] = path.startsWith("spec.")
                                        ? writtenPartOf(path, track.focus->tree)
                                        : std::pair(field.place, field.place.line > 0);
    const bool isElsewhere =
        !isWritten && field.place.line > 0 && field.place.offset != place.offset;
    if ((isWritten || isElsewhere) && showPlace(field.place.line > 0 ? field.place : place)) {
        showRemark({});
    } else if (!isWritten && showPlace(place)) {
        showRemark(path + " is not written, so its default applies. It would go beside the "
                          "selected line, or below it.");
    } else {
        showRemark(path +
                   " is not in this text: it is a default, or was set elsewhere. A scenario can "
                   "hold it under that path.");
    }
}

void EditorPanel::showRemark(const QString& remark)
{
    m_remark->setText(remark);
    m_remark->setVisible(!remark.isEmpty());
}

void EditorPanel::applyTyping(const std::string& text)
{
    constexpr int pauseMilliseconds = 1500;
    m_typingRun += !m_sinceTyping.isValid() || m_sinceTyping.hasExpired(pauseMilliseconds) ? 1 : 0;
    m_sinceTyping.start();
    Document document = m_document.document();
    m_shown = makeSource(m_shown->name, text);
    document.sources[m_files->currentIndex()] = m_shown;
    m_document.apply(std::move(document), {.description = "Typing",
                                           .mergeKey = QString("typing %1").arg(m_typingRun),
                                           .debounce = true});
}

void EditorPanel::startFinding()
{
    m_search->setFocus();
    m_search->selectAll();
}

/// Moving left first takes a selection back to its start, so that a longer word matches in place.
void EditorPanel::find(QTextCursor::MoveOperation from, QTextDocument::FindFlags flags)
{
    const QString sought = m_search->text();
    QTextCursor start = m_text->textCursor();
    start.movePosition(from);
    QTextCursor found = m_text->document()->find(sought, start, flags);
    if (found.isNull()) {
        start.movePosition(flags ? QTextCursor::End : QTextCursor::Start);
        found = m_text->document()->find(sought, start, flags);
    }
    if (!found.isNull()) {
        m_text->setTextCursor(found);
    }
    showRemark(found.isNull() && !sought.isEmpty() ? "Not found in this file." : "");
}

void EditorPanel::keyPressEvent(QKeyEvent* event)
{
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isReturn && m_search->hasFocus()) {
        find(QTextCursor::NoMove, event->modifiers().testFlag(Qt::ShiftModifier)
                                      ? QTextDocument::FindBackward
                                      : QTextDocument::FindFlags());
    } else if (event->key() != Qt::Key_Escape) {
        QFrame::keyPressEvent(event);
    } else if (m_text->hasFocus()) {
        emit left();
    } else {
        m_text->setFocus();
    }
}

} // namespace rollscope::app
