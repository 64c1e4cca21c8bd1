#include "app/files/web/web_page.h"

#include "app/common/document/sources.h"
#include "app/files/web/lesson_data.h"
#include "model/simulation/load/read_scenario.h"
#include "views/common/text.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>

#include <fmt/format.h>

namespace rollscope::app {
namespace {

QString webResource(const QString& name)
{
    return qt(readResource(":/resources/web/" + name)->text);
}

QString cssColours(const Theme& theme)
{
    QString text;
    for (const auto& [name, colour] : {std::pair("background", theme.background),
                                       {"card", theme.card},
                                       {"soft", theme.soft},
                                       {"line", theme.line},
                                       {"ink", theme.ink},
                                       {"dim", theme.dim},
                                       {"accent", theme.accent},
                                       {"on-accent", theme.onAccent},
                                       {"harm", theme.harm},
                                       {"good", theme.good}}) {
        text += QString("--%1: %2; ").arg(name, colour.name());
    }
    return ":root { " + text + "}";
}

/// Lets the content security policy allow exactly this script or style sheet.
QString policySource(const QString& text)
{
    const QByteArray hash = QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256);
    return "'sha256-" + hash.toBase64() + "'";
}

QByteArray wholeHtml(const QString& title, const QString& body, const QString& script)
{
    const QString style = cssColours(Theme::light()) + "\n@media (prefers-color-scheme: dark) { " +
                          cssColours(Theme::dark()) + " }\n" + webResource("page.css");
    // One call of arg(), so that no value is searched for markers.
    return webResource("page.html")
        .arg(policySource(script), policySource(style), title.toHtmlEscaped(), style, body, script)
        .toUtf8();
}

} // namespace

void WebPage::addLesson(const QString& name, const Deck& deck,
                        const std::optional<Document>& document, const ExportProgress& progress)
{
    static const QRegularExpression notInLinks("[^A-Za-z0-9_-]+");
    QString unique = QString(name).replace(notInLinks, "-");
    while (m_names.contains(unique)) {
        unique += QString("-%1").arg(m_names.size() + 1);
    }
    m_names << unique;
    // A title may give away the answer to a question.
    const bool asks = std::ranges::any_of(
        deck.slides, [](const Slide& slide) { return !slide.questions.empty(); });
    const QString title = qt(asks && !deck.question.empty() ? deck.question : deck.title);
    constexpr qsizetype lengthPrefix = 4; // which qCompress puts before the zlib stream
    const QByteArray packed =
        qCompress(QByteArray::fromStdString(lessonData(deck, document, progress)))
            .mid(lengthPrefix);
    m_titles << title;
    if (m_title.isEmpty()) {
        m_title = title;
    }
    m_lessons += QString(R"(<script type="text/plain" data-lesson="%1" data-title="%2">%3</script>)"
                         "\n")
                     .arg(unique, title.toHtmlEscaped(), QString::fromLatin1(packed.toBase64()));
}

QByteArray WebPage::html() const
{
    return wholeHtml(m_title, webResource("player.html") + m_lessons,
                     "\"use strict\";\n" + webResource("picture.js") + webResource("words.js") +
                         webResource("player.js"));
}

WebPage pageOfCourse(const Course& course, const ExportProgress& progress)
{
    // Drawing takes most of the time, so every lesson is checked before any is drawn.
    std::vector<std::pair<Deck, Document>> played;
    for (const CourseLesson& lesson : course.lessons) {
        progress(0, 1);
        Document document{readSources({lesson.name})};
        const auto story = std::make_shared<const Story>(readScenario(document));
        Deck deck = deckOf(story, playLesson(*story));
        if (const std::size_t most = maxWebSlides(deck); deck.slides.size() > most) {
            throw InputError(lesson.listedAt,
                             fmt::format("This lesson is too large for a web page. Give it "
                                         "chapters, or export a part of it by itself: {}.",
                                         optionsForPart(deck, most)));
        }
        played.emplace_back(std::move(deck), std::move(document));
    }
    WebPage page(course.title);
    for (std::size_t index = 0; index < played.size(); ++index) {
        const auto& [deck, document] = played[index];
        page.addLesson(QFileInfo(course.lessons[index].name).baseName(), deck, document,
                       [&](std::size_t done, std::size_t total) {
                           progress(index * total + done, course.lessons.size() * total);
                       });
    }
    return page;
}

std::map<QString, QByteArray> siteOf(const std::vector<WebPage>& pages)
{
    static const QRegularExpression notInNames("[^a-z0-9]+");
    std::map<QString, QByteArray> files;
    QString items;
    for (const WebPage& page : pages) {
        const QString file = page.title().toLower().replace(notInNames, "-") + ".html";
        files[file] = page.html();
        items += "<h2>" + page.title().toHtmlEscaped() + "</h2><ol>";
        for (qsizetype index = 0; index < page.lessonNames().size(); ++index) {
            items += QString(R"(<li><a href="%1#%2">%3</a></li>)")
                         .arg(file, page.lessonNames()[index],
                              page.lessonTitles()[index].toHtmlEscaped());
        }
        items += "</ol>";
    }
    const QString title = "How Kubernetes rolls out a release";
    files["index.html"] =
        wholeHtml(title, R"(<nav id="index"><h1>)" + title + "</h1>" + items + "</nav>", "");
    return files;
}

} // namespace rollscope::app
