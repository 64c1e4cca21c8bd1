#include "app/files/saving/banner.h"

#include "app/common/widgets/look.h"
#include "views/common/text.h"

#include <QGridLayout>

namespace rollscope::app {
namespace {

/// Shortens the list: a file may have thousands of problems, and the view must stay visible.
QString firstProblems(const QString& details)
{
    constexpr qsizetype mostLines = 4;
    constexpr qsizetype longestLine = 600;
    const QStringList lines = details.split('\n');
    QStringList shown = lines.mid(0, mostLines);
    for (QString& line : shown) {
        line = line.size() > longestLine ? line.left(longestLine) + "…" : line;
    }
    if (lines.size() > mostLines) {
        shown << QString("… and %1 more; `rollscope check` lists them all.")
                     .arg(lines.size() - mostLines);
    }
    return shown.join('\n');
}

} // namespace

QString progressMessage(const StoryProgress& progress)
{
    const int tracks = progress.tracks;
    const int played = progress.tracksPlayed;
    if (played == tracks) {
        return tracks == 0 ? "Reading…" : "Ordering the steps…";
    }
    const auto reached = std::chrono::floor<std::chrono::seconds>(progress.reached.load());
    return QString("Simulating%1: %2 played…")
        .arg(tracks > 1 ? QString(" track %1 of %2").arg(played + 1).arg(tracks) : QString(),
             qt(clockText(reached)));
}

Banner::Banner(OpenDocument& document) : m_document(document)
{
    m_details->setWordWrap(true);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName("Progress");
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_headline, 0, 0);
    grid->addWidget(m_details, 1, 0);
    grid->addWidget(m_bar, 2, 0, Qt::AlignLeft);
    grid->addWidget(m_fix, 0, 1, 3, 1, Qt::AlignVCenter);
    grid->addWidget(m_dismiss, 0, 2, 3, 1, Qt::AlignVCenter);
    grid->setColumnStretch(0, 1);
    hide();

    m_showDelay.setSingleShot(true);
    m_showDelay.setInterval(600ms);
    connect(&m_showDelay, &QTimer::timeout, this, [this] {
        present(true, "Reading and simulating…", {}, "Cancel");
        showProgress();
    });
    m_progressTimer.setSingleShot(true);
    m_progressTimer.setInterval(150ms);
    connect(&m_progressTimer, &QTimer::timeout, this, &Banner::showProgress);
    connect(&document, &OpenDocument::started, this, [this] {
        beginWait();
        m_waitsForRun = true;
    });
    connect(&document, &OpenDocument::opened, this, &Banner::dismiss);
    connect(&document, &OpenDocument::revised, this, &Banner::endWait);
    connect(&document, &OpenDocument::rejected, this, &Banner::endWait);
    connect(&document, &OpenDocument::failed, this, [this, &document](const QString& problems) {
        showFailure(document.story() ? "That cannot be played. The open file is unchanged."
                                     : "That cannot be played.",
                    problems);
        m_fix->setVisible(document.refused().has_value());
    });
    m_fix->setAccessibleName("Fix the text");
    connect(m_fix, &Button::clicked, this, &Banner::fixRequested);
    connect(m_dismiss, &Button::clicked, this, [this, &document] {
        if (m_showsWait) {
            document.cancel();
            emit waitCancelled();
        }
        dismiss();
    });
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins(look.margins(26, 9));
        layout()->setSpacing(look.px(4));
        m_bar->setFixedSize(look.px(420), look.px(8));
    });
}

void Banner::showFailure(const QString& headline, const QString& details)
{
    present(false, headline, firstProblems(details), "Close");
}

void Banner::present(bool isWait, const QString& headline, const QString& details,
                     const QString& dismissal)
{
    m_showDelay.stop();
    m_showsWait = isWait;
    setRole(*this, isWait ? "busy" : "alarm");
    setAccessibleName(headline + " " + details);
    m_headline->setText(headline);
    m_details->setText(details);
    m_details->setVisible(!details.isEmpty());
    m_bar->setVisible(m_showsWait);
    m_fix->hide();
    m_dismiss->setText(dismissal);
    m_dismiss->setShortcut(Qt::Key_Escape); // a new text clears it
    show();
    raiseAlert(*this);
}

/// The bar has a part for reading, one for each track, and one for the steps.
void Banner::showProgress()
{
    if (isHidden() || !m_showsWait) {
        return;
    }
    const StoryProgress unread;
    const StoryProgress& progress = m_waitsForRun ? m_document.progress() : unread;
    m_headline->setText(progressMessage(progress));
    m_bar->setRange(0, progress.tracks == 0 ? 0 : progress.tracks + 2);
    m_bar->setValue(progress.tracksPlayed + 1);
    m_progressTimer.start();
}

void Banner::beginWait()
{
    m_waitsForRun = false;
    m_showDelay.start();
}

/// Leaves an error visible, so that a simulation that ends after a failed save does not hide it.
void Banner::endWait()
{
    m_showDelay.stop();
    if (m_showsWait) {
        hide();
    }
}

void Banner::dismiss()
{
    m_showDelay.stop();
    hide();
}

} // namespace rollscope::app
