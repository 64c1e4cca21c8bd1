#pragma once

#include "app/document/open_document.h"
#include "app/widgets/controls.h"
#include "app/widgets/look.h"

#include <QFrame>
#include <QTimer>

namespace rollscope {

/// A strip across the window: why something failed, or that a long run is under way.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(OpenDocument& document);

    void setLook(const Look& look);
    /// The details are plain text, a problem a line.
    void showFailure(const QString& headline, const QString& details);
    QString details() const { return m_details->text(); }
    void dismiss();
    /// For work besides the document's own runs. It shows only if the wait grows long.
    void beginWait() { m_patience.start(); }
    void endWait();

signals:
    /// For the text that could not be opened.
    void mendRequested();
    void waitCancelled();

private:
    void present(const char* role, const QString& headline, const QString& details,
                 const QString& dismissal);
    bool showsWait() const;

    QLabel* m_headline = plainLabel({}, "strong");
    QLabel* m_details = plainLabel({}, "code");
    Button* m_mend = new Button("Mend It…");
    Button* m_dismiss = new Button({});
    QTimer m_patience;
};

} // namespace rollscope
