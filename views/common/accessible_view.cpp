#include "views/common/accessible_view.h"

#include "views/common/painted_view.h"

#include <QAccessibleWidget>

#include <map>

namespace rollscope::views {
namespace {

/// Exposes the target at one index of a view's layout to assistive technology.
class AccessibleTarget : public QAccessibleInterface, public QAccessibleActionInterface {
public:
    AccessibleTarget(PaintedView& view, int index) : m_view(view), m_index(index) {}

    int index() const { return m_index; }

    bool isValid() const override { return m_index < std::ssize(m_view.controls().targets); }
    QObject* object() const override { return nullptr; }
    QAccessibleInterface* parent() const override
    {
        return QAccessible::queryAccessibleInterface(&m_view);
    }
    QAccessibleInterface* child(int /*index*/) const override { return nullptr; }
    QAccessibleInterface* childAt(int /*x*/, int /*y*/) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface* /*child*/) const override { return -1; }

    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Name ? m_view.tipOf(target()) : QString();
    }
    void setText(QAccessible::Text /*kind*/, const QString& /*text*/) override {}

    QRect rect() const override
    {
        const double scale = m_view.drawnScale();
        return QTransform::fromScale(scale, scale)
            .mapRect(target().rect)
            .toRect()
            .translated(m_view.mapToGlobal(QPoint()));
    }

    QAccessible::Role role() const override
    {
        const Target shown = target();
        return shown.selection ? QAccessible::ListItem
               : shown.action  ? QAccessible::Button
                               : QAccessible::StaticText;
    }

    QAccessible::State state() const override
    {
        const Target shown = target();
        QAccessible::State state;
        state.focusable = shown.takesFocus;
        state.focused = m_view.hasFocus() && m_view.focusedTarget() == m_index;
        state.selectable = shown.selection.has_value();
        state.selected = shown.selection && shown.selection == m_view.scene().selection;
        return state;
    }

    void* interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this)
                                                    : nullptr;
    }
    QStringList actionNames() const override
    {
        return role() == QAccessible::StaticText ? QStringList() : QStringList(pressAction());
    }
    void doAction(const QString& /*name*/) override { m_view.activate(target()); }
    QStringList keyBindingsForAction(const QString& /*name*/) const override { return {}; }

private:
    Target target() const
    {
        return isValid() ? m_view.controls().targets[static_cast<std::size_t>(m_index)] : Target();
    }

    PaintedView& m_view;
    int m_index;
};

class AccessibleView : public QAccessibleWidget {
public:
    explicit AccessibleView(PaintedView* view) : QAccessibleWidget(view, QAccessible::Pane) {}

    ~AccessibleView() override
    {
        for (const auto& [index, id] : m_children) {
            QAccessible::deleteAccessibleInterface(id);
        }
    }

    /// A hidden view has no layout for the current scene, so it reports no children.
    int childCount() const override
    {
        const bool isBehind = view().isHidden() && !view().isWindow();
        return isBehind ? 0 : static_cast<int>(view().controls().targets.size());
    }

    QAccessibleInterface* child(int index) const override
    {
        if (index < 0 || index >= childCount()) {
            return nullptr;
        }
        if (!m_children.contains(index)) {
            m_children[index] =
                QAccessible::registerAccessibleInterface(new AccessibleTarget(view(), index));
        }
        return QAccessible::accessibleInterface(m_children[index]);
    }

    int indexOfChild(const QAccessibleInterface* child) const override
    {
        const auto* target = dynamic_cast<const AccessibleTarget*>(child);
        return target ? target->index() : -1;
    }

    QAccessibleInterface* focusChild() const override
    {
        return view().hasFocus() ? child(view().focusedTarget().value_or(-1)) : nullptr;
    }

private:
    PaintedView& view() const { return *static_cast<PaintedView*>(widget()); }

    mutable std::map<int, QAccessible::Id> m_children;
};

QAccessibleInterface* accessibleViewOf(const QString& /*className*/, QObject* object)
{
    auto* view = qobject_cast<PaintedView*>(object);
    return view ? new AccessibleView(view) : nullptr;
}

} // namespace

void makePaintedViewsAccessible()
{
    QAccessible::installFactory(accessibleViewOf);
}

} // namespace rollscope::views
