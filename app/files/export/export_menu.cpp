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

/// A web page follows its reader's theme and screen.
bool isForWeb(const ExportFormat& format)
{
    return &format == exportFormatOf(".html");
}

/// The course file that is being followed, or else the built-in course that has the lesson.
/// Throws InputError if the file now has mistakes.
std::optional<Course> courseAround(const ShownRun& shown, const QStringList& names)
{
    if (!shown.coursePath.isEmpty()) {
        return courseNamed({shown.coursePath});
    }
    for (const Course& course : builtInCourses()) {
        if (std::ranges::count(course.lessons, names.value(0), &CourseLesson::name) > 0) {
            return course;
        }
    }
    return std::nullopt;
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

std::size_t ShownRun::lastStep() const
{
    if (!endsAtPlayhead()) {
        return scene.story->steps().size() - 1;
    }
    const Snapshot& now = *scene.now;
    const bool isUnfinished = now.position.played < scene.story->steps()[now.step].position.played;
    return isUnfinished && now.step > 0 ? now.step - 1 : now.step;
}

Deck ShownRun::picture() const
{
    if (!chapter && !isClosing) {
        return deckOfScene(scene, view);
    }
    const Deck whole = deckOf(scene.story, lesson);
    const std::size_t index = chapter.value_or(whole.slides.size() - 1);
    Deck one = whole.part(index, index);
    one.slides.front().scene = scene;
    one.slides.front().view = view;
    if (!isClosing) {
        one.slides.front().closing.reset();
    }
    return one;
}

SlidesDialog::SlidesDialog(ShownRun shown, const ExportFormat& format, QWidget* parent,
                           std::optional<Course> course)
    : QDialog(parent), m_shown(std::move(shown)),
      m_whole(m_shown.walkthrough ? deckOf(*m_shown.walkthrough)
                                  : deckOf(m_shown.scene.story, m_shown.lesson)),
      m_course(std::move(course)), m_format(format), m_contents(new QComboBox),
      m_first(stepBox("First step", m_shown.scene)), m_last(stepBox("Last step", m_shown.scene)),
      m_view(new QComboBox), m_theme(new QComboBox), m_size(new QComboBox),
      m_remark(plainLabel({}, "dim")), m_accept(new Button("Export…", "primary"))
{
    setWindowTitle(QString("Export a %1").arg(format.name));
    m_contents->setAccessibleName("Contents");
    m_view->setAccessibleName("View");
    m_theme->setAccessibleName("Theme");
    m_size->setAccessibleName("Size");
    addChoices();
    addForm();
    connect(m_first, &QSpinBox::valueChanged, m_last, &QSpinBox::setMinimum);
    connect(m_first, &QSpinBox::valueChanged, this, &SlidesDialog::showSlideCount);
    connect(m_last, &QSpinBox::valueChanged, this, &SlidesDialog::showSlideCount);
    connect(m_contents, &QComboBox::currentIndexChanged, this, &SlidesDialog::showSlideCount);
    connect(m_size, &QComboBox::currentIndexChanged, this, &SlidesDialog::showSlideCount);
    connect(m_accept, &Button::clicked, this, &SlidesDialog::accept);
    showSlideCount();
}

SlidesDialog::Contents SlidesDialog::contents() const
{
    return static_cast<Contents>(m_contents->currentData().toInt());
}

ExportRequest SlidesDialog::request() const
{
    const auto stepIn = [](const QSpinBox* box) {
        return static_cast<std::size_t>(box->value() - 1);
    };
    ExportRequest chosen{.deck = contents() != Contents::Steps
                                     ? m_whole
                                     : deckOfSteps(m_shown.scene.story, stepIn(m_first),
                                                   stepIn(m_last), m_shown.endsAtPlayhead()),
                         .theme =
                             m_theme->currentData().toBool() ? &Theme::dark() : &Theme::light(),
                         .size = m_size->currentData().toSize()};
    if (contents() == Contents::Course) {
        chosen.course = m_course;
    } else if (!chosen.deck.isByChapter) {
        chosen.deck.setView(static_cast<ViewKind>(m_view->currentData().toInt()));
    }
    return chosen;
}

void SlidesDialog::addChoices()
{
    const Scene& scene = m_shown.scene;
    const std::size_t mostSlides = m_format.maxSlides({.deck = m_whole, .size = chapterLayoutSize});
    if (!m_shown.endsAtPlayhead()) {
        m_contents->addItem(m_whole.isByChapter ? "The lesson's chapters" : "The whole run",
                            static_cast<int>(Contents::Whole));
    }
    if (m_course) {
        m_contents->addItem("The course: " + m_course->title, static_cast<int>(Contents::Course));
    }
    m_contents->addItem("A range of steps", static_cast<int>(Contents::Steps));
    m_contents->setCurrentIndex(m_whole.slides.size() > mostSlides ? m_contents->count() - 1 : 0);

    const std::size_t steps = m_shown.lastStep() + 1;
    m_first->setRange(1, static_cast<int>(steps));
    m_last->setRange(1, static_cast<int>(steps));
    m_last->setValue(static_cast<int>(std::min(steps, mostSlides)));

    for (const ViewEntry& entry : viewList()) {
        m_view->addItem(entry.title(), static_cast<int>(entry.kind));
    }
    m_view->setCurrentIndex(m_view->findData(static_cast<int>(m_shown.view)));

    m_theme->addItem("Light", false);
    m_theme->addItem("Dark", true);
    m_theme->setCurrentIndex(scene.theme->isDark && !isForPaper(m_format) ? 1 : 0);

    for (const QSize& size : {chapterLayoutSize, QSize(960, 540), QSize(1920, 1080)}) {
        m_size->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    }
}

void SlidesDialog::addForm()
{
    const Look look{m_shown.scene.theme, m_shown.scene.scale};
    auto* cancel = new Button("Cancel");
    connect(cancel, &Button::clicked, this, &SlidesDialog::reject);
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
    form->addRow("&Contents", m_contents);
    form->addRow("&From step", m_first);
    form->addRow("&To step", m_last);
    form->addRow("&View", m_view);
    form->addRow("T&heme", m_theme);
    form->addRow("&Size", m_size);
    form->setRowVisible(m_theme, !isForWeb(m_format));
    form->setRowVisible(m_size, !isForPaper(m_format) && !isForWeb(m_format));
    form->addRow(m_remark);
    form->addRow(buttons);
    m_accept->setDefault(true);
}

void SlidesDialog::showSlideCount()
{
    const ExportRequest chosen = request();
    const QString complaint = slideLimitError(chosen, m_format);
    m_first->setEnabled(contents() == Contents::Steps);
    m_last->setEnabled(contents() == Contents::Steps);
    m_view->setEnabled(!chosen.deck.isByChapter && !chosen.course);
    m_accept->setEnabled(complaint.isEmpty());
    if (!complaint.isEmpty()) {
        m_remark->setText(complaint + " Choose a part of the run.");
    } else if (chosen.course) {
        m_remark->setText("Every lesson as it was last saved, in one file with a menu.");
    } else if (m_shown.endsAtPlayhead()) {
        m_remark->setText("The future is hidden, so only the steps so far are offered.");
    } else if (chosen.deck.isByChapter) {
        m_remark->setText(QString("%1 chapters, with their questions. Speaker notes are left out.")
                              .arg(chosen.deck.slides.size()));
    } else if (contents() == Contents::Whole) {
        m_remark->setText("Rounds that only repeat an earlier one are shown together.");
    } else {
        m_remark->setText(QString("%1 of the run's %2 steps.")
                              .arg(chosen.deck.slides.size())
                              .arg(m_shown.scene.story->steps().size()));
    }
}

ExportMenu::ExportMenu(const OpenDocument& document, std::function<ShownRun()> whatIsShown,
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
    std::optional<ExportRequest> request;
    try {
        request = askForExportRequest(format);
    } catch (const InputError& error) {
        emit failed("Nothing was exported.", error.what());
    }
    const QString path = request ? askForExportPath(*request, format) : QString();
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
    const ShownRun shown = m_whatIsShown();
    const ExportRequest request{shown.picture(), shown.scene.theme, shown.size};
    runWithProgress("Drawing the picture…", [&](const ExportProgress& progress) {
        QApplication::clipboard()->setImage(stillImage(request, progress));
        emit imageCopied();
    });
}

std::optional<ExportRequest> ExportMenu::askForExportRequest(const ExportFormat& format) const
{
    const ShownRun shown = m_whatIsShown();
    if (format.span == ExportSpan::Slides) {
        SlidesDialog dialog(shown, format, parentWidget(),
                            isForWeb(format) ? courseAround(shown, m_document.names())
                                             : std::nullopt);
        if (dialog.exec() != QDialog::Accepted) {
            return std::nullopt;
        }
        ExportRequest request = dialog.request();
        if (!shown.walkthrough) {
            request.document = m_document.document();
        }
        return request;
    }
    if (format.span == ExportSpan::States && !shown.endsAtPlayhead()) {
        return ExportRequest{deckOfSteps(shown.scene.story, shown.lastStep(), shown.lastStep())};
    }
    return ExportRequest{shown.picture(), shown.scene.theme, shown.size};
}

QString ExportMenu::askForExportPath(const ExportRequest& request, const ExportFormat& format) const
{
    QString name = QFileInfo(m_document.names().value(0)).baseName();
    if (!name.contains(QRegularExpression("\\w", QRegularExpression::UseUnicodePropertiesOption))) {
        name = "rollout"; // a new or pasted scenario, standard input, or the folder "."
    }
    if (request.course) {
        name = "course";
    } else if (format.span == ExportSpan::OneSlide) {
        const Deck& deck = request.deck;
        name += deck.isByChapter ? QString("-chapter-%1").arg(deck.firstChapter + 1)
                                 : QString("-step-%1").arg(deck.slides.back().steps.step + 1);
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
