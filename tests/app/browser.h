#pragma once

#include <QImage>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QUrl>

namespace rollscope::testing {

/// One tab of a headless Chromium, driven through the DevTools protocol on a pipe. Each function
/// throws std::runtime_error if the browser does not answer.
class Browser {
public:
    /// Empty if none is installed.
    static QString program();

    Browser();
    ~Browser();
    Q_DISABLE_COPY_MOVE(Browser)

    /// Loads a page afresh, and returns once it has.
    void load(const QUrl& url);
    void setScreen(const QSize& size, bool isPhone = false);
    void setPreferences(bool isDark, bool reducesMotion);

    QJsonValue evaluate(const QString& script);
    /// Whether the expression becomes true within half a minute.
    bool waitFor(const QString& expression);
    /// What a reader sees of the first element that matches; empty if it is not shown.
    QString textOf(const QString& selector);
    /// The point at shares of an element's width and of half its height.
    QPointF pointIn(const QString& selector, double across = 0.5);
    QImage screenshot();

    /// `key` is a KeyboardEvent's.
    void press(const QString& key);
    void click(const QString& selector, double across = 0.5);
    /// `type` is mousePressed, mouseMoved or mouseReleased, with the left button.
    void mouse(const QString& type, const QPointF& point);
    void swipe(const QPointF& from, const QPointF& to);

    /// Errors and warnings on the console, and requests for anything but a loaded file.
    QStringList takeComplaints();

private:
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});
    QJsonObject nextMessage();

    QTemporaryDir m_profile;
    QProcess m_process;
    QByteArray m_unread;
    QString m_session;
    int m_calls = 0;
    int m_loads = 0;
    QStringList m_complaints;
};

} // namespace rollscope::testing
