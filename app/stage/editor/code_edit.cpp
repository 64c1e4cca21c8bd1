#include "app/stage/editor/code_edit.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"

#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QTextBlock>

namespace rollscope::app {

void Highlighter::setTheme(const Theme& theme)
{
    if (std::exchange(m_theme, &theme) != &theme) {
        rehighlight();
    }
}

void Highlighter::highlightBlock(const QString& line)
{
    static const QRegularExpression tokens(
        R"re((?<![^\s{\[,:])(?:(?<comment>(?<!\S)(?:#|//).*|/\*.*?\*/))re"
        R"re(|(?<key>(?:"(?:[^"\\]|\\.)*+"|'[^']*+')(?=\s*:)|[^\s"'{}\[\],#]+(?=:(?:\s|$))))re"
        R"re(|(?<string>"(?:[^"\\]|\\.)*+"|'[^']*+'))re"
        R"re(|(?<literal>(?<!\w:)(?:-?\d[\d.]*|true|false|null|[&*][\w-]+)(?=\s*(?:[,}\]#]|$)))))re");
    static const QRegularExpression blockOpening(R"([:-] +[|>][+-]?\s*(?:#.*)?$)");
    static const QRegularExpression content(R"([^\s-])");
    constexpr qsizetype longestColoured = 2000;

    // The state is the indentation of the key whose block of text this line may belong to.
    const auto indent = static_cast<int>(line.indexOf(content));
    if (previousBlockState() >= 0 && (indent < 0 || indent > previousBlockState())) {
        setCurrentBlockState(previousBlockState());
        setFormat(0, static_cast<int>(line.size()), m_theme->good);
        return;
    }
    setCurrentBlockState(line.contains(blockOpening) ? indent : -1);
    for (const auto& token : tokens.globalMatch(line.left(longestColoured))) {
        QTextCharFormat format;
        format.setForeground(token.hasCaptured(u"comment")  ? m_theme->dim
                             : token.hasCaptured(u"key")    ? m_theme->accent
                             : token.hasCaptured(u"string") ? m_theme->good
                                                            : m_theme->ink);
        format.setFontItalic(token.hasCaptured(u"comment"));
        format.setFontWeight(token.hasCaptured(u"literal") ? QFont::Bold : QFont::Normal);
        setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                  format);
    }
}

namespace {

constexpr QChar blockEnd = QChar::ParagraphSeparator;

/// The range in which a source and the editor's text differ, ignoring line endings.
struct TextDifference {
    qsizetype sourceStart = 0;
    qsizetype sourceEnd = 0;
    qsizetype shownStart = 0;
    qsizetype shownEnd = 0;

    TextDifference(QStringView source, QStringView shown)
        : sourceEnd(source.size()), shownEnd(shown.size())
    {
        const auto goesOn = [&] { return sourceStart < sourceEnd && shownStart < shownEnd; };
        const auto asShown = [](QChar each) {
            return each == '\r' || each == '\n' ? blockEnd : each;
        };
        for (; goesOn() && asShown(source[sourceStart]) == shown[shownStart]; ++shownStart) {
            sourceStart += source.sliced(sourceStart).startsWith(u"\r\n") ? 2 : 1;
        }
        for (; goesOn() && asShown(source[sourceEnd - 1]) == shown[shownEnd - 1]; --shownEnd) {
            sourceEnd -= source.first(sourceEnd).endsWith(u"\r\n") ? 2 : 1;
        }
    }

    bool isEmpty() const { return sourceStart == sourceEnd && shownStart == shownEnd; }
};

} // namespace

CodeEdit::CodeEdit() : m_highlighter(new Highlighter(this))
{
    setAccessibleName("Text of the open file");
    setUndoRedoEnabled(false);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    QFont unjoined;
    unjoined.setStyleStrategy(QFont::PreferNoShaping); // a ligature would hide YAML's ">-"
    setFont(unjoined);
    setAcceptDrops(false); // a dropped file is for the window
    m_gutter->installEventFilter(this);
    connect(this, &CodeEdit::textChanged, this, &CodeEdit::copyEditToSource);
    connect(this, &CodeEdit::blockCountChanged, this, &CodeEdit::layOutGutter);
    connect(this, &CodeEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    followLook(this, [this](const Look& look) {
        setStyleSheet(QString("QPlainTextEdit { font-family: 'JetBrains Mono', monospace; "
                              "font-size: %1px; background: %2; color: %3; }"
                              "QPlainTextEdit::corner { border: none; }")
                          .arg(look.px(14))
                          .arg(look.theme->card.name(), look.theme->ink.name()));
        ensurePolished();
        m_highlighter->setTheme(*look.theme);
        layOutGutter();
    });
}

void CodeEdit::setSource(const std::string& text, bool follows)
{
    // Colouring a cluster's dump would take many seconds.
    constexpr std::size_t mostColoured = 300'000;
    const QScopedValueRollback showing(m_isShowing, true);
    m_source = QString::fromStdString(text);
    if (QTextDocument* coloured = text.size() > mostColoured ? nullptr : document();
        coloured != m_highlighter->document()) {
        m_highlighter->setDocument(coloured);
    }
    if (!follows) {
        setPlainText(m_source);
    } else if (const TextDifference change(m_source, document()->toRawText()); !change.isEmpty()) {
        QTextCursor cursor(document());
        cursor.setPosition(static_cast<int>(change.shownStart));
        cursor.setPosition(static_cast<int>(change.shownEnd), QTextCursor::KeepAnchor);
        cursor.insertText(m_source.first(change.sourceEnd).sliced(change.sourceStart));
        setTextCursor(cursor);
    }
}

void CodeEdit::copyEditToSource()
{
    if (m_isShowing) {
        return;
    }
    const QString shown = document()->toRawText();
    if (const TextDifference change(m_source, shown); !change.isEmpty()) {
        QString added = shown.first(change.shownEnd).sliced(change.shownStart);
        added.replace(blockEnd, m_source.contains("\r\n") ? "\r\n" : "\n");
        m_source.replace(change.sourceStart, change.sourceEnd - change.sourceStart, added);
        emit typed(m_source.toStdString());
    }
}

QTextCursor CodeEdit::cursorOn(const Place& place) const
{
    const QTextBlock line = document()->findBlockByNumber(std::min(place.line, blockCount()) - 1);
    const int last = line.length() - 1;
    const int start = std::clamp(place.column - 1, 0, std::max(last - 1, 0));
    QTextCursor cursor(line);
    cursor.setPosition(line.position() +
                       (place.length > 0 ? std::min(start + place.length, last) : last));
    cursor.setPosition(line.position() + start, QTextCursor::KeepAnchor);
    return cursor;
}

void CodeEdit::markProblems(const std::vector<Problem>& errors,
                            const std::vector<Problem>& warnings)
{
    QList<QTextEdit::ExtraSelection> marks;
    m_markedLines.clear();
    for (const auto* problems : {&warnings, &errors}) {
        const QColor colour =
            problems == &errors ? lookOf(*this).theme->harm : lookOf(*this).theme->dim;
        for (const Problem& problem : *problems) {
            QTextCharFormat format;
            format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            format.setUnderlineColor(colour);
            format.setBackground(lookOf(*this).theme->tint(colour, 0.12));
            marks.push_back({cursorOn(problem.place), format});
            m_markedLines << problem.place.line;
        }
    }
    setExtraSelections(marks);
    m_gutter->update();
}

void CodeEdit::select(const Place& place)
{
    setTextCursor(cursorOn(place));
    centerCursor();
    setFocus();
}

bool CodeEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool turnsPage = key->key() == Qt::Key_PageUp || key->key() == Qt::Key_PageDown;
        if (isUndoOrRedo(*key) || turnsPage) {
            event->setAccepted(turnsPage);
            return true;
        }
    }
    return QPlainTextEdit::event(event);
}

void CodeEdit::keyPressEvent(QKeyEvent* event)
{
    const bool isTab = event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab;
    if (isTab && event->modifiers().testFlag(Qt::ControlModifier)) {
        setTabChangesFocus(true);
        focusNextPrevChild(event->key() == Qt::Key_Tab);
        setTabChangesFocus(false);
    } else if (isTab) {
        indentLines(event->key() == Qt::Key_Tab);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        static const QRegularExpression margin("^[ \t]*");
        const QString before = textCursor().block().text().first(textCursor().positionInBlock());
        insertPlainText('\n' + margin.match(before).captured());
        ensureCursorVisible();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

/// The text has no history of its own, so the menu's Undo and Redo could never be used.
void CodeEdit::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const char* name : {"edit-undo", "edit-redo"}) {
        delete menu->findChild<QAction*>(name);
    }
    menu->popup(event->globalPos());
}

/// Indents with spaces, because YAML does not allow tabs.
void CodeEdit::indentLines(bool isDeeper)
{
    QTextCursor whole = textCursor();
    if (isDeeper && !whole.hasSelection()) {
        insertPlainText("  ");
        return;
    }
    const int last =
        document()->findBlock(whole.selectionEnd() - (whole.hasSelection() ? 1 : 0)).blockNumber();
    whole.beginEditBlock();
    for (QTextBlock line = document()->findBlock(whole.selectionStart());
         line.isValid() && line.blockNumber() <= last; line = line.next()) {
        QTextCursor cursor(line);
        if (isDeeper) {
            cursor.insertText("  ");
        } else if (line.text().startsWith("  ")) {
            cursor.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor, 2);
            cursor.removeSelectedText();
        }
    }
    whole.endEditBlock();
}

void CodeEdit::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    layOutGutter();
}

void CodeEdit::layOutGutter()
{
    const int across = fontMetrics().horizontalAdvance(QString::number(blockCount()) + "000");
    setViewportMargins(across, 0, 0, 0);
    m_gutter->setGeometry(0, 0, across, viewport()->height());
}

bool CodeEdit::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEdit::paintGutter()
{
    const Theme& theme = *lookOf(*this).theme;
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), theme.card);
    painter.setFont(font());
    for (QTextBlock line = firstVisibleBlock(); line.isValid(); line = line.next()) {
        const double top = blockBoundingGeometry(line).translated(contentOffset()).top();
        if (top > height()) {
            break;
        }
        const int number = line.blockNumber() + 1;
        const bool isMarked = m_markedLines.contains(number);
        const QRectF row(lookOf(*this).px(4), top, m_gutter->width() - lookOf(*this).px(12),
                         fontMetrics().height());
        painter.setPen(isMarked ? theme.harm : theme.dim);
        painter.drawText(row, Qt::AlignRight, QString::number(number));
        painter.drawText(row, Qt::AlignLeft, isMarked ? "!" : "");
    }
}

} // namespace rollscope::app
