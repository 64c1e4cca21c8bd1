#include "app/stage/glossary/glossary_card.h"

#include "app/common/widgets/controls.h"
#include "model/explanation/wording/glossary.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QBoxLayout>
#include <QHash>
#include <QKeyEvent>
#include <QStyledItemDelegate>

#include <algorithm>

namespace rollscope::app {
namespace {

constexpr int definitionRole = Qt::AccessibleDescriptionRole;

class TermRow : public QStyledItemDelegate {
public:
    TermRow(const Look& look, QObject* parent) : QStyledItemDelegate(parent), m_look(look) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                   const QModelIndex& /*index*/) const override
    {
        return {0, m_look.px(60)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(option.rect.topLeft());
        painter->scale(m_look.scale, m_look.scale);
        const Canvas canvas{*painter, *m_look.theme};
        const QRectF row(QPointF(), QSizeF(option.rect.size()) / m_look.scale);
        if (option.state.testFlag(QStyle::State_Selected)) {
            drawPanel(canvas, row);
        }
        QRectF rest = inset(row, 12, 7);
        QRectF name = cutLeft(rest, 190);
        const QFont font = textFont(16);
        drawText(canvas, cutTop(name, lineHeight(font)), index.data().toString(),
                 {textFont(16, QFont::DemiBold), canvas.theme.accent});
        drawWrapped(canvas, rest, index.data(definitionRole).toString(), {font, canvas.theme.ink});
        painter->restore();
    }

private:
    Look m_look;
};

bool isCalled(const Term& term, const QString& sought)
{
    const auto holds = [&](std::string_view words) {
        return qt(words).contains(sought, Qt::CaseInsensitive);
    };
    return holds(term.name) || std::ranges::any_of(term.spellings, holds);
}

} // namespace

GlossaryCard::GlossaryCard(QWidget& window, const Look& look, const QString& context)
    : OverlayCard(window, look, {960, 700}, key), m_context(context.toStdString())
{
    setAccessibleName("Glossary");
    m_search->setAccessibleName("Find a term");
    m_search->setPlaceholderText("Type to find a term");
    m_terms->setAccessibleName("Terms");
    m_terms->setItemDelegate(new TermRow(this->look(), this));
    m_terms->setFocusPolicy(Qt::NoFocus);

    auto* head = new QHBoxLayout;
    head->addWidget(plainLabel("Glossary", "heading"));
    head->addWidget(m_search, 1);
    head->addWidget(plainLabel("F1 or Esc closes", "dim"));
    auto* column = new QVBoxLayout(this);
    column->setSpacing(look.px(16));
    column->addLayout(head);
    column->addWidget(m_terms, 1);
    setFocusProxy(m_search);

    connect(m_search, &QLineEdit::textChanged, this,
            [this](const QString& text) { list(text.trimmed()); });
    list({});
}

void GlossaryCard::list(const QString& sought)
{
    m_terms->clear();
    const auto add = [this](const Term& term) {
        if (m_terms->findItems(qt(term.name), Qt::MatchExactly).isEmpty()) {
            (new QListWidgetItem(qt(term.name), m_terms))
                ->setData(definitionRole, qt(term.definition));
        }
    };
    for (const TermMention& mention :
         findTerms(sought.isEmpty() ? m_context : sought.toStdString())) {
        add(*mention.term);
    }
    for (const Term& term : glossary()) {
        if (isCalled(term, sought)) {
            add(term);
        }
    }
    for (const Term& term : glossary()) {
        if (qt(term.definition).contains(sought, Qt::CaseInsensitive)) {
            add(term);
        }
    }
    if (m_terms->count() == 0) {
        (new QListWidgetItem(m_terms))->setData(definitionRole, "No matching term.");
    }
    m_terms->setCurrentRow(0);
}

void GlossaryCard::keyPressEvent(QKeyEvent* event)
{
    const int rows = m_terms->height() / m_terms->sizeHintForRow(0);
    const QHash<int, int> moves{
        {Qt::Key_Up, -1}, {Qt::Key_Down, 1}, {Qt::Key_PageUp, -rows}, {Qt::Key_PageDown, rows}};
    m_terms->setCurrentRow(
        std::clamp(m_terms->currentRow() + moves.value(event->key()), 0, m_terms->count() - 1));
    OverlayCard::keyPressEvent(event);
}

void GlossaryCard::resizeEvent(QResizeEvent* /*event*/)
{
    const QPoint corner = card().topLeft().toPoint();
    layout()->setContentsMargins(QMargins(corner.x(), corner.y(), corner.x(), corner.y()) +
                                 look().margins(24, 20));
}

} // namespace rollscope::app
