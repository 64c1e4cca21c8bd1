#include "app/files/export/export_menu.h"

#include "app/common/document/open_document.h"
#include "app/common/document/saving.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/common/widgets/view_list.h"
#include "app/files/export/stills.h"
#include "model/simulation/engine/simulate.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDeadlineTimer>
#include <QFileDialog>
#include <QFormLayout>
#include <QProgressDialog>
#include <QRegularExpression>
#include <QSpinBox>

#include <algorithm>

namespace rollscope::app {

namespace {

/// A PDF defaults to the light theme and has a fixed page size.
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
    connect(m_first, &QSpinBox::valueChanged, this, &StepsDialog::showStepCount);
    connect(m_last, &QSpinBox::valueChanged, this, &StepsDialog::showStepCount);
    connect(m_accept, &Button::clicked, this, &StepsDialog::accept);
    showStepCount();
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
    const std::size_t visibleSteps =
        scene.hideFuture ? m_shown.lastStep() + 1 : scene.story->steps().size();
    m_first->setRange(1, static_cast<int>(visibleSteps));
    m_last->setRange(1, static_cast<int>(visibleSteps));
    m_last->setValue(
        static_cast<int>(std::min(visibleSteps, m_format.maxSteps(m_format.defaultSize))));

    if (!scene.story->chapters().empty()) {
        m_view->addItem("Each chapter's view");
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

    for (const QSize& size : {m_format.defaultSize, QSize(960, 540), QSize(1920, 1080)}) {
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

void StepsDialog::showStepCount()
{
    const ExportRequest chosen = request();
    const QString complaint = stepLimitError(chosen, m_format);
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

ExportMenu::ExportMenu(const OpenDocument& document, std::function<ExportRequest()> whatIsShown,
                       QWidget* window)
    : QMenu("&Export", window), m_document(document), m_whatIsShown(std::move(whatIsShown))
{
    withId(ActionId::ExportMenu, this);
    const QHash<QString, QKeySequence> keys{{"png", Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                                            {"pdf", Qt::CTRL | Qt::Key_P}};
    for (const ExportFormat& format : exportFormats()) {
        withId(ActionId::Export, addAction(format.menuText, keys.value(format.suffix), this,
                                           [this, &format] { exportAs(format); }));
    }
    addSeparator();
    withId(ActionId::CopyImage, addAction("Copy &Image", Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                                          &ExportMenu::copyImage));
}

void ExportMenu::exportAs(const ExportFormat& format)
{
    const std::optional<ExportRequest> request = askWhat(format);
    const QString path = request ? askWhere(*request, format) : QString();
    if (path.isEmpty()) {
        return;
    }
    m_folder = QFileInfo(path).path();
    runWithProgress("Writing " + QFileInfo(path).fileName() + "…",
                    [&](const ExportProgress& progress) {
                        checkIsNotInput(path, m_document.inputPaths());
                        exportFile(*request, format, path, progress);
                    });
}

void ExportMenu::copyImage()
{
    const ExportRequest request = m_whatIsShown();
    runWithProgress("Drawing the picture…", [&](const ExportProgress& progress) {
        QApplication::clipboard()->setImage(stillImage(request, progress));
        emit imageCopied();
    });
}

std::optional<ExportRequest> ExportMenu::askWhat(const ExportFormat& format) const
{
    ExportRequest request = m_whatIsShown();
    if (format.span == ExportSpan::Steps) {
        StepsDialog dialog(request, format, parentWidget());
        return dialog.exec() == QDialog::Accepted ? std::optional(dialog.request()) : std::nullopt;
    }
    if (format.span == ExportSpan::States && !request.scene.hideFuture) {
        request.scene = request.sceneOf(request.scene.story->steps().size() - 1);
    }
    return request;
}

QString ExportMenu::askWhere(const ExportRequest& request, const ExportFormat& format) const
{
    QString name = QFileInfo(m_document.names().value(0)).baseName();
    if (!name.contains(QRegularExpression("\\w", QRegularExpression::UseUnicodePropertiesOption))) {
        name = "rollout"; // a new or pasted scenario, standard input, or the folder "."
    }
    if (format.span == ExportSpan::OneStep) {
        name += QString("-step-%1").arg(request.scene.now->step + 1);
    }
    QFileDialog dialog(parentWidget(), "Export", m_folder,
                       QString("%1 (*.%2)").arg(format.name, format.suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(format.suffix);
    dialog.selectFile(name + "." + format.suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

/// Widgets must be drawn on the GUI thread, so this processes events between frames.
void ExportMenu::runWithProgress(const QString& label,
                                 const std::function<void(const ExportProgress&)>& work)
{
    QProgressDialog dialog(parentWidget());
    dialog.setWindowTitle("Export");
    dialog.setLabel(plainLabel(label));
    dialog.setMinimumWidth(380);
    dialog.setAutoReset(false);
    dialog.setWindowModality(Qt::ApplicationModal);
    const QDeadlineTimer showDelay(250ms);
    try {
        work([&](std::size_t done, std::size_t total) {
            if (!showDelay.hasExpired()) {
                return;
            }
            dialog.show();
            dialog.setValue(static_cast<int>(100 * done / total));
            QApplication::processEvents();
            if (dialog.wasCanceled()) {
                throw Cancelled();
            }
        });
    } catch (const Cancelled&) {
        return;
    } catch (const InputError& error) {
        emit failed("Nothing was exported.", error.what());
    }
}

} // namespace rollscope::app
