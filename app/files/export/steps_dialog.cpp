#include "app/files/export/steps_dialog.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/common/widgets/view_list.h"

#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

#include <algorithm>

namespace rollscope::app {
namespace {

/// Paper is white, and has a size of its own.
bool isForPaper(const ExportFormat& format)
{
    return &format == exportFormatOf(".pdf");
}

QSpinBox* stepBox(const QString& name, const Scene& scene)
{
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setKeyboardTracking(false);
    box->setFont(textFont(14 * scene.scale));
    box->setMinimumHeight(Look{scene.theme, scene.scale}.px(28));
    return box;
}

} // namespace

StepsDialog::StepsDialog(ExportRequest shown, const ExportFormat& format, QWidget* parent)
    : QDialog(parent), m_shown(std::move(shown)), m_format(format),
      m_first(stepBox("First step", m_shown.scene)), m_last(stepBox("Last step", m_shown.scene)),
      m_view(new QComboBox), m_theme(new QComboBox), m_size(new QComboBox),
      m_remark(plainLabel({}, "dim")), m_accept(new Button("Export…", "primary"))
{
    setWindowTitle(QString("Export a %1").arg(format.name));
    m_view->setAccessibleName("View");
    m_theme->setAccessibleName("Theme");
    m_size->setAccessibleName("Size");
    addChoices();
    addForm();
    connect(m_first, &QSpinBox::valueChanged, m_last, &QSpinBox::setMinimum);
    connect(m_first, &QSpinBox::valueChanged, this, &StepsDialog::showBudget);
    connect(m_last, &QSpinBox::valueChanged, this, &StepsDialog::showBudget);
    connect(m_accept, &Button::clicked, this, &StepsDialog::accept);
    showBudget();
    m_first->selectAll();
}

ExportRequest StepsDialog::request() const
{
    ExportRequest chosen{.scene = m_shown.sceneOf(static_cast<std::size_t>(m_last->value() - 1)),
                         .size = m_size->currentData().toSize(),
                         .firstStep = static_cast<std::size_t>(m_first->value() - 1)};
    chosen.scene.theme = m_theme->currentData().toBool() ? &Theme::dark() : &Theme::light();
    if (m_view->currentData().isValid()) {
        chosen.view = static_cast<ViewKind>(m_view->currentData().toInt());
    }
    return chosen;
}

void StepsDialog::addChoices()
{
    const Scene& scene = m_shown.scene;
    const std::size_t inSight =
        scene.hideFuture ? m_shown.lastStep() + 1 : scene.story->steps().size();
    m_first->setRange(1, static_cast<int>(inSight));
    m_last->setRange(1, static_cast<int>(inSight));
    m_last->setValue(static_cast<int>(std::min(inSight, m_format.mostSteps(m_format.usualSize))));

    if (!scene.story->chapters().empty()) {
        m_view->addItem("That of each chapter");
    }
    for (const ViewEntry& entry : viewList()) {
        m_view->addItem(entry.title(), static_cast<int>(entry.kind));
    }
    if (scene.story->chapters().empty()) {
        m_view->setCurrentIndex(
            m_view->findData(static_cast<int>(m_shown.viewAt(scene.now->step))));
    }

    m_theme->addItem("Light", false);
    m_theme->addItem("Dark", true);
    m_theme->setCurrentIndex(scene.theme->isDark && !isForPaper(m_format) ? 1 : 0);

    for (const QSize& size : {m_format.usualSize, QSize(960, 540), QSize(1920, 1080)}) {
        m_size->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    }
}

void StepsDialog::addForm()
{
    const Look look{m_shown.scene.theme, m_shown.scene.scale};
    auto* cancel = new Button("Cancel");
    connect(cancel, &Button::clicked, this, &StepsDialog::reject);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_accept);
    m_remark->setWordWrap(true);
    m_remark->setAlignment(Qt::AlignTop);
    m_remark->setMinimumSize(look.px(360), look.px(40));

    auto* form = new QFormLayout(this);
    form->setContentsMargins(look.margins(24, 20));
    form->setSpacing(look.px(12));
    form->addRow("&From step", m_first);
    form->addRow("&To step", m_last);
    form->addRow("&View", m_view);
    form->addRow("T&heme", m_theme);
    form->addRow("&Size", m_size);
    form->setRowVisible(m_size, !isForPaper(m_format));
    form->addRow(m_remark);
    form->addRow(buttons);
    m_accept->setDefault(true);
}

void StepsDialog::showBudget()
{
    const ExportRequest chosen = request();
    const QString complaint = budgetComplaint(chosen, m_format);
    m_accept->setEnabled(complaint.isEmpty());
    if (!complaint.isEmpty()) {
        m_remark->setText(complaint + " Choose a part of the run.");
    } else if (chosen.scene.hideFuture) {
        m_remark->setText("The future is hidden, so only the steps so far are offered.");
    } else {
        m_remark->setText(QString("%1 of the run's %2 steps.")
                              .arg(chosen.stepCount())
                              .arg(chosen.scene.story->steps().size()));
    }
}

} // namespace rollscope::app
