#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"

#include <QFrame>
#include <QProgressBar>
#include <QTimer>

namespace rollscope::app {

/// "Simulating track 1 of 2: 3:20 played…"
QString progressMessage(const StoryProgress& progress);

/// A strip across the window: why something failed, or that a long run is under way.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(OpenDocument& document);

    /// The details are plain text, a problem a line.
    void showFailure(const QString& headline, const QString& details);
    QString details() const { return m_details->text(); }
    void dismiss();
    /// For background work other than simulation. The banner appears only after a delay.
    void beginWait();
    void endWait();

signals:
    /// The user wants to edit the text that failed to open.
    void fixRequested();
    void waitCancelled();

private:
    void present(bool isWait, const QString& headline, const QString& details,
                 const QString& dismissal);
    void showProgress();

    const OpenDocument& m_document;
    bool m_showsWait = false;
    bool m_waitsForRun = false; ///< false while waiting for other work
    QLabel* m_headline = plainLabel({}, "strong");
    QLabel* m_details = plainLabel({}, "code");
    QProgressBar* m_bar = new QProgressBar;
    Button* m_fix = new Button("Fix…");
    Button* m_dismiss = new Button({});
    QTimer m_showDelay;
    QTimer m_progressTimer;
};

} // namespace rollscope::app
