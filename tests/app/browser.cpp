#include "tests/app/browser.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>

#include <unistd.h>

#include <stdexcept>
#include <utility>

namespace rollscope::testing {

QString Browser::program()
{
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
        if (QString path = QStandardPaths::findExecutable(name); !path.isEmpty()) {
            return path;
        }
    }
    return {};
}

Browser::Browser()
{
    QStringList options{"--headless",
                        "--remote-debugging-pipe",
                        "--user-data-dir=" + m_profile.path(),
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--disable-features=BackForwardCache,SpareRendererForSitePerProcess",
                        "--disable-extensions",
                        "--allow-file-access-from-files", // to look into a frame
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "about:blank"};
    if (geteuid() == 0) {
        options << "--no-sandbox"; // Chromium does not start as root with it
    }
    // It reads commands from descriptor 3, and answers on 4.
    m_process.setChildProcessModifier([] {
        dup2(STDIN_FILENO, 3);
        dup2(STDOUT_FILENO, 4);
        dup2(STDERR_FILENO, STDOUT_FILENO);
    });
    m_process.start(program(), options);
    const QJsonValue tab = call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}})
                    .value("sessionId")
                    .toString();
    for (const QString domain : {"Page", "Runtime", "Log", "Network"}) {
        call(domain + ".enable");
    }
    waitFor("document.readyState === 'complete'");
}

Browser::~Browser()
{
    m_process.terminate();
    m_process.waitForFinished();
}

QJsonObject Browser::nextMessage()
{
    while (!m_unread.contains('\0')) {
        if (m_process.bytesAvailable() == 0 && !m_process.waitForReadyRead(90'000)) {
            throw std::runtime_error("Chromium does not answer: " +
                                     m_process.readAllStandardError().toStdString());
        }
        m_unread += m_process.readAllStandardOutput();
    }
    const qsizetype end = m_unread.indexOf('\0');
    const QJsonDocument message = QJsonDocument::fromJson(m_unread.left(end));
    m_unread.remove(0, end + 1);

    const QString method = message["method"].toString();
    const QString url = message["params"]["request"]["url"].toString();
    const bool isLoad = url.startsWith("file:") && message["params"]["type"] == "Document";
    if (method == "Page.loadEventFired") {
        ++m_loads;
    } else if (method == "Runtime.exceptionThrown" || method == "Runtime.consoleAPICalled" ||
               method == "Log.entryAdded" ||
               (method == "Network.requestWillBeSent" && !isLoad && url != "data:,")) {
        m_complaints << message.toJson(QJsonDocument::Compact);
    }
    return message.object();
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters)
{
    QJsonObject command{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty()) {
        command["sessionId"] = m_session;
    }
    m_process.write(QJsonDocument(command).toJson(QJsonDocument::Compact) + '\0');
    for (;;) {
        const QJsonObject message = nextMessage();
        if (message["id"] == m_calls) {
            if (message.contains("error") || message["result"]["exceptionDetails"].isObject()) {
                m_complaints << QJsonDocument(message).toJson(QJsonDocument::Compact);
            }
            return message["result"].toObject();
        }
    }
}

void Browser::load(const QUrl& url)
{
    // A change of the fragment alone would load nothing.
    QUrl fresh = url;
    fresh.setQuery(QString::number(m_calls));
    const int before = m_loads;
    call("Page.navigate", {{"url", fresh.toString(QUrl::FullyEncoded)}});
    while (m_loads == before) {
        nextMessage();
    }
}

void Browser::setScreen(const QSize& size, bool isPhone)
{
    call("Emulation.setDeviceMetricsOverride", {{"width", size.width()},
                                                {"height", size.height()},
                                                {"deviceScaleFactor", 1},
                                                {"mobile", isPhone}});
    call("Emulation.setTouchEmulationEnabled", {{"enabled", isPhone}});
}

void Browser::setPreferences(bool isDark, bool reducesMotion)
{
    const QJsonArray features{
        QJsonObject{{"name", "prefers-color-scheme"}, {"value", isDark ? "dark" : "light"}},
        QJsonObject{{"name", "prefers-reduced-motion"},
                    {"value", reducesMotion ? "reduce" : "no-preference"}}};
    call("Emulation.setEmulatedMedia", {{"features", features}});
}

QJsonValue Browser::evaluate(const QString& script)
{
    return call("Runtime.evaluate",
                {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}})
        .value("result")["value"];
}

bool Browser::waitFor(const QString& expression)
{
    return evaluate(QString("new Promise(done => { const end = Date.now() + 30000;"
                            "  const look = () => (%1) ? done(true) :"
                            "      Date.now() > end ? done(false) : setTimeout(look, 10);"
                            "  look(); })")
                        .arg(expression))
        .toBool();
}

QString Browser::textOf(const QString& selector)
{
    return evaluate(QString("(one => one?.checkVisibility() ? one.innerText : '')"
                            "(document.querySelector(`%1`))")
                        .arg(selector))
        .toString()
        .simplified();
}

QPointF Browser::pointIn(const QString& selector, double across)
{
    const QJsonValue box = evaluate(
        QString("document.querySelector(`%1`).getBoundingClientRect().toJSON()").arg(selector));
    return {box["x"].toDouble() + across * box["width"].toDouble(),
            box["y"].toDouble() + box["height"].toDouble() / 2};
}

QImage Browser::screenshot()
{
    const QByteArray png = call("Page.captureScreenshot").value("data").toString().toLatin1();
    return QImage::fromData(QByteArray::fromBase64(png)).convertToFormat(QImage::Format_RGB32);
}

void Browser::press(const QString& key)
{
    for (const char* type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent",
             {{"type", type}, {"key", key}, {"text", key.size() == 1 ? key : QString("")}});
    }
}

void Browser::mouse(const QString& type, const QPointF& point)
{
    call("Input.dispatchMouseEvent", {{"type", type},
                                      {"x", point.x()},
                                      {"y", point.y()},
                                      {"button", "left"},
                                      {"clickCount", 1}});
}

void Browser::click(const QString& selector, double across)
{
    const QPointF point = pointIn(selector, across);
    mouse("mousePressed", point);
    mouse("mouseReleased", point);
}

void Browser::swipe(const QPointF& from, const QPointF& to)
{
    for (const auto& [type, point] : {std::pair("touchStart", from), {"touchMove", to}}) {
        call("Input.dispatchTouchEvent",
             {{"type", type},
              {"touchPoints", QJsonArray{QJsonObject{{"x", point.x()}, {"y", point.y()}}}}});
    }
    call("Input.dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", QJsonArray()}});
}

QStringList Browser::takeComplaints()
{
    evaluate("0"); // reads what has been sent so far
    return std::exchange(m_complaints, {});
}

} // namespace rollscope::testing
