#include "app/files/export/stills.h"
#include "app/files/web/shape_recording.h"
#include "app/files/web/web_page.h"
#include "app/teaching/challenges/exercise_files.h"
#include "model/explanation/story/result.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "model/teaching/lesson/lesson_knobs.h"
#include "tests/app/browser.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QTest>

#include <nlohmann/json.hpp>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

const QString hostileTitle = "</title></script><img src=x onerror=alert(1)> %5 & <b>";

/// Three chapters and the closing one, with a question before the second.
QByteArray webLesson(const QString& title, const QString& knobs = "[]", int replicas = 2)
{
    return QString(R"(title: "%1"
lesson:
  chapters:
    - {title: "First %1", text: "Each **ReplicaSet** runs `v1`.", notes: Whisper}
    - {title: Second, from: podReady, text: "There are {replicas} replicas."}
    - {title: Third, from: end}
  predict:
    - {before: podReady, ask: "Ask %1", answer: {text: Sure}, wrong: [Never], why: Because.}
  remember: ["Remember %1"]
  knobs: %2
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: %3
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:v1", readinessProbe: {tcpSocket: {port: 80}}}]
script: [{at: 5, run: kubectl set image deployment/web web=web:v2}]
tracks: [{name: Left}, {name: Right, script: []}]
)")
        .arg(title, knobs, QString::number(replicas))
        .toUtf8();
}

Document webLessonWith(const QString& knobs)
{
    return {{makeSource("lesson.yaml", webLesson("Mine", knobs).toStdString())}};
}

/// The mean difference of two pictures' grey levels, as seen from afar.
double differenceFromAfar(const QImage& one, const QImage& other)
{
    const auto small = [](const QImage& image) {
        return image.scaled(128, 60, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const QImage first = small(one);
    const QImage second = small(other);
    double sum = 0;
    for (int y = 0; y < first.height(); ++y) {
        for (int x = 0; x < first.width(); ++x) {
            sum += std::abs(qGray(first.pixel(x, y)) - qGray(second.pixel(x, y)));
        }
    }
    return sum / (first.width() * first.height());
}

} // namespace

class TestLessonKnobs : public QObject {
    Q_OBJECT

private slots:
    void eachCombinationIsAScenarioOrARefusal()
    {
        const KnobCombinations found = knobCombinations(webLessonWith(
            "[{name: maxSurge, values: [0, 1]}, {name: maxUnavailable, values: [50%]}]"));
        QCOMPARE(found.knobs[0].written, 1U);
        QCOMPARE(found.knobs[1].values, (std::vector<std::string>{"0", "50%"}));
        QCOMPARE(found.runs.size(), 4U);
        QVERIFY(std::holds_alternative<std::string>(found.runs[0])); // both are 0
        const Bounds bounds =
            asDeployment(*std::get<Scenario>(found.runs[1]).tracks[0]->focus).bounds();
        QCOMPARE(bounds.surge, 0);
        QCOMPARE(bounds.unavailable, 1);
    }

    void theScenariosOwnValueTakesItsPlaceAmongTheOthers()
    {
        const KnobCombinations found =
            knobCombinations(webLessonWith("[{name: replicas, values: [1, 4]}]"));
        QCOMPARE(found.knobs[0].values, (std::vector<std::string>{"1", "2", "4"}));
        QCOMPARE(found.knobs[0].written, 1U);
    }

    void aKnobCanBelongToOneTrack()
    {
        const KnobCombinations found =
            knobCombinations(webLessonWith("[{name: replicas, values: [5], track: Right}]"));
        const Scenario& scenario = std::get<Scenario>(found.runs.at(1));
        QCOMPARE(scenario.tracks[0]->focus->replicas, 2);
        QCOMPARE(scenario.tracks[1]->focus->replicas, 5);
    }

    void mistakesAreReportedAtTheirLine()
    {
        for (const char* knobs :
             {"[{name: surge, values: [1]}]", "[{name: replicas, values: [1.5]}]",
              "[{name: replicas, values: [5%]}]", "[{name: strategy, values: [Slowly]}]"}) {
            const std::vector<Problem> warnings =
                lessonWarnings(*storyOf(webLesson("Mine", knobs).toStdString()));
            QVERIFY2(!warnings.empty() && warnings.back().place.line == 10, knobs);
            QVERIFY_THROWS_EXCEPTION(InputError, knobCombinations(webLessonWith(knobs)));
        }
        for (const char* knobs :
             {"[{name: gpus, values: [1]}]", "[{name: replicas, values: [1, 2, 3, 4, 5]}]"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, knobCombinations(webLessonWith(knobs)));
        }
    }
};

class TestWebRecording : public QObject {
    Q_OBJECT

private slots:
    void coloursThatAreAlikeOnlyInTheLightThemeAreKeptApart()
    {
        ShapeRecording recording;
        recording.addFrame({100, 100}, [](QPainter& painter, const Theme& theme) {
            painter.fillRect(QRectF(0, 0, 50, 50), theme.card);
            painter.setPen(theme.onAccent);
            painter.drawText(QPointF(10, 20), "v1");
        });
        const auto both = [](QColor Theme::* colour) {
            return nlohmann::json{(Theme::light().*colour).rgb() & RGB_MASK,
                                  (Theme::dark().*colour).rgb() & RGB_MASK};
        };
        QCOMPARE(nlohmann::json::parse(recording.json()).at("colours").dump(),
                 nlohmann::json::array({both(&Theme::card), both(&Theme::onAccent)}).dump());
    }
};

class TestWebPage : public QObject {
    Q_OBJECT

    Finished runExport(const QStringList& arguments) const
    {
        return finishProgram(builtProgram(), QStringList{"export"} + arguments, m_folder.path());
    }

    bool open(const QString& file, const QString& fragment = {})
    {
        QUrl url = QUrl::fromLocalFile(m_folder.filePath(file));
        url.setFragment(fragment);
        m_browser->load(url);
        return m_browser->waitFor("document.querySelector('#caption h2')");
    }

    QString headline() { return m_browser->textOf("#caption h2"); }
    bool arrives() { return m_browser->waitFor("!document.querySelector('.moving')"); }
    QString drawn() { return m_browser->evaluate("byId('picture').toDataURL()").toString(); }

    /// The parts that are outside the screen, or have more than they show.
    QString overflowing()
    {
        return m_browser
            ->evaluate("[...document.querySelectorAll('html, header, #result, #tracks button,'"
                       "  + '#caption, #closing, nav')]"
                       ".filter(one => one.scrollWidth > one.clientWidth ||"
                       "  one.scrollHeight > one.clientHeight ||"
                       "  one.getBoundingClientRect().bottom > innerHeight + 1)"
                       ".map(one => one.id || one.tagName).join()")
            .toString("?");
    }

    QTemporaryDir m_folder;
    std::optional<Browser> m_browser;

private slots:
    void initTestCase()
    {
        if (Browser::program().isEmpty()) {
            QSKIP("Chromium is not installed.");
        }
        writeFile(m_folder, "mine.yaml", webLesson("Mine", "[{name: replicas, values: [1]}]"));
        writeFile(m_folder, "markup.yaml", webLesson(hostileTitle));
        QCOMPARE(runExport({"mine.yaml", "-o", "mine.html"}).status, 0);
        m_browser.emplace();
    }

    void init()
    {
        m_browser->setScreen({1280, 720});
        m_browser->setPreferences(false, true);
    }

    void cleanup() { QCOMPARE(m_browser->takeComplaints().join('\n'), ""); }
    void cleanupTestCase() { m_browser.reset(); }

    void aRemoteGetsThroughTheLessonAndBack()
    {
        QVERIFY(open("mine.html"));
        QCOMPARE(headline(), "First Mine");
        m_browser->press("PageDown");
        QCOMPARE(headline(), "Ask Mine");
        m_browser->press("PageDown");
        QCOMPARE(m_browser->textOf("#caption"), "Second Answer: Sure. There are 2 replicas.");
        m_browser->press("ArrowRight");
        QCOMPARE(headline(), "Third");
        QCOMPARE(m_browser->textOf("#closing"), "");
        m_browser->press("ArrowDown");
        QCOMPARE(m_browser->textOf("#closing li"), "Remember Mine");
        m_browser->press("PageUp");
        m_browser->press("ArrowLeft");
        QCOMPARE(headline(), "Second");
        m_browser->press("End");
        QCOMPARE(m_browser->evaluate("byId('next').ariaDisabled"), "true");
        m_browser->press("Home");
        m_browser->press("PageDown");
        QCOMPARE(headline(), "Ask Mine");
    }

    void aQuestionIsAnsweredWronglyAndRightly()
    {
        QVERIFY(open("mine.html"));
        m_browser->click("#next");
        const int right = m_browser->textOf(".choices button").contains("Sure") ? 1 : 2;
        m_browser->click(QString(".choices :nth-child(%1):is(button)").arg(3 - right));
        QCOMPARE(headline(), "Not quite. Because.");
        QVERIFY(m_browser->textOf(".choices .harm").contains("Never"));
        QVERIFY(m_browser->textOf(".choices .good").contains("Sure"));
        m_browser->click("#next");
        QCOMPARE(m_browser->textOf("#caption"), "Second There are 2 replicas.");

        m_browser->press("Home");
        m_browser->click("#picture");
        m_browser->press(QString::number(right));
        QCOMPARE(headline(), "Right. Because.");
        QCOMPARE(m_browser->textOf(".choices .harm"), "");
        m_browser->click("#back");
        QCOMPARE(headline(), "First Mine");
    }

    void aLinkOpensAChapter()
    {
        QVERIFY(open("mine.html", "3"));
        QCOMPARE(headline(), "Third");
        m_browser->click("#picture", 0.1);
        QCOMPARE(m_browser->evaluate("location.hash"), "#2");
        m_browser->evaluate("location.hash = '#99'");
        QVERIFY(m_browser->waitFor("location.hash === '#4'"));
        QVERIFY(open("mine.html", "nonsense"));
        QCOMPARE(headline(), "First Mine");
    }

    void itMovesPlaysAndScrubs()
    {
        m_browser->setPreferences(false, false);
        QVERIFY(open("mine.html", "2"));
        const QString second = drawn();
        const QPointF onTheWay = m_browser->pointIn("#progress", 2.75 / 4);
        m_browser->mouse("mousePressed", onTheWay);
        const QString between = drawn();
        QCOMPARE(m_browser->textOf("#caption"), "Third");
        m_browser->mouse("mouseReleased", onTheWay);
        QVERIFY(arrives());
        QVERIFY(between != second && between != drawn() && second != drawn());

        m_browser->setPreferences(false, true);
        QVERIFY(open("mine.html"));
        m_browser->press(" ");
        QCOMPARE(headline(), "Ask Mine");
        m_browser->press("PageDown");
        QVERIFY(m_browser->waitFor("location.hash === '#4'")); // with no further press
        const QString pressPlay = "(byId('play').click(), byId('play').ariaLabel)";
        QCOMPARE(m_browser->evaluate(pressPlay + '+' + pressPlay + "+ location.hash"),
                 "PausePlay#1");
    }

    void eachPartOfTheProgressBarIsOneChapter()
    {
        m_browser->setScreen({360, 640});
        QVERIFY(open("mine.html", "2"));
        for (const double across : {0.05, 0.95}) {
            for (int chapter = 1; chapter <= 4; ++chapter) {
                m_browser->click(QString("#segments :nth-child(%1)").arg(chapter), across);
                QCOMPARE(m_browser->evaluate("location.hash"), QString("#%1").arg(chapter));
            }
        }
        // As a screen reader moves a slider.
        m_browser->evaluate("scrubber.stepDown(), scrubber.dispatchEvent(new Event('input'))");
        QCOMPARE(m_browser->evaluate("scrubber.ariaValueText"), "Chapter 3 of 4");
    }

    void aDragThatIsNoSwipeStaysOnTheChapter()
    {
        QVERIFY(open("mine.html", "2"));
        const QPointF left = m_browser->pointIn("#picture", 0.1);
        for (const QPointF& from : {left + QPointF(0, 100), m_browser->pointIn("#caption", 0.9)}) {
            m_browser->mouse("mousePressed", from);
            m_browser->mouse("mouseReleased", left);
            QCOMPARE(headline(), "Second");
        }
    }

    void aShapeThatChangesItsPlaceInTheOrderIsDrawnOnce()
    {
        QVERIFY(open("mine.html"));
        QCOMPARE(m_browser->evaluate(
                     "const at = (form, x) => [form, 0, 100, 0, x, 0];"
                     "pairShapes([at(1, 0), at(2, 0), at(3, 0), at(4, 0)],"
                     "           [at(3, 50), at(1, 0), at(2, 0), at(4, 2000), at(5, 0)])"
                     "    .map(pair => pair.map(shape => shape?.[0]).join('>')).join(' ')"),
                 "3>3 1>1 2>2 4>4 >5");
    }

    void aPanelPausesPlayAndTheCaptionIsSaidOnce()
    {
        m_browser->setPreferences(false, false);
        QVERIFY(open("mine.html", "2"));
        QCOMPARE(m_browser->evaluate("byId('play').click();"
                                     "window.said = document.querySelector('#caption h2');"
                                     "byId('why').click(); byId('play').ariaLabel"),
                 "Play");
        QVERIFY(arrives());
        QCOMPARE(m_browser->evaluate("said.isConnected && said.textContent"), "Third");
    }

    void theTabDoesNotGiveAwayAnAnswer()
    {
        writeFile(m_folder, "asks.yaml",
                  webLesson("Sure").replace("lesson:", "lesson:\n  question: Is it?"));
        QCOMPARE(runExport({"asks.yaml", "-o", "asks.html"}).status, 0);
        QVERIFY(open("asks.html"));
        QCOMPARE(m_browser->evaluate("document.title"), "Is it?");
    }

    void aPageThatCannotRunSaysSo()
    {
        QVERIFY(open("mine.html"));
        QCOMPARE(m_browser->textOf("#fallback"), "");
        // A host's own policy may block the script, and <noscript> would then stay hidden.
        QByteArray page = QByteArray::fromStdString(fileText(m_folder.filePath("mine.html")));
        writeFile(m_folder, "blocked.html", page.replace("script-src", "worker-src"));
        m_browser->load(QUrl::fromLocalFile(m_folder.filePath("blocked.html")));
        QVERIFY(m_browser->textOf("#fallback").contains("needs JavaScript"));
        QVERIFY(m_browser->takeComplaints().join("").contains("Content Security Policy"));
    }

    void whyAndTermsOpenAndClose()
    {
        QVERIFY(open("mine.html"));
        QCOMPARE(m_browser->textOf("#caption code"), "v1");
        m_browser->click("#caption strong .term");
        QCOMPARE(m_browser->textOf("#panel-title"), "ReplicaSet");
        m_browser->click("#close");
        QCOMPARE(m_browser->textOf("#panel"), "");
        QCOMPARE(m_browser->textOf(":focus"), "ReplicaSet");

        const auto story = storyOf(webLesson("Mine").toStdString());
        const std::size_t step = playLesson(*story).chapters[1].step;
        QVERIFY(open("mine.html", "2"));
        m_browser->click("#why");
        QVERIFY(m_browser->textOf("#panel [open]").contains(qt(story->explain(step).why)));
        m_browser->press("Escape");
        QCOMPARE(m_browser->evaluate("document.activeElement.id"), "why");
        m_browser->press("w");
        QCOMPARE(m_browser->textOf("#panel-title"), "Why?");
        QVERIFY(m_browser->evaluate("byId('picture').ariaLabel")
                    .toString()
                    .contains("Right. ReplicaSet v1: 2 desired, 2 Ready."));
        QVERIFY(
            !m_browser->evaluate("JSON.stringify(player.lesson).includes('Whisper')").toBool(true));
    }

    void aKnobShowsAnotherRunAtTheSameChapter()
    {
        QVERIFY(open("mine.html", "2"));
        const QString written = drawn();
        m_browser->evaluate("document.querySelector('select').focus()");
        m_browser->press("1");
        QCOMPARE(m_browser->textOf("#caption"), "Second There are 1 replicas.");
        QVERIFY(drawn() != written);
    }

    void aValueThatKubernetesRefusesIsExplainedAndUndone()
    {
        writeFile(m_folder, "zero.yaml", webLesson("Mine", "[{name: maxSurge, values: [0]}]"));
        QCOMPARE(runExport({"zero.yaml", "-o", "zero.html"}).status, 0);
        QVERIFY(open("zero.html"));
        m_browser->evaluate("document.querySelector('select').focus()");
        m_browser->press("0");
        QVERIFY(m_browser->textOf("#panel-text").contains("maxSurge"));
        QCOMPARE(m_browser->evaluate("document.querySelector('select').value"), "1");
    }

    void thePictureIsTheWindowsInBothThemes()
    {
        const auto story = storyOf(webLesson("Mine").toStdString());
        const Deck deck = deckOf(story, playLesson(*story));
        const auto painted = [&](std::size_t chapter, const Theme& theme) {
            return stillImage({deck.part(chapter, chapter), &theme, chapterLayoutSize},
                              [](std::size_t /*done*/, std::size_t /*total*/) {})
                .copy(0, 0, 1280, 600);
        };
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            m_browser->setPreferences(theme->isDark, true);
            QVERIFY(open("mine.html", "2"));
            const QJsonValue box =
                m_browser->evaluate("byId('picture').getBoundingClientRect().toJSON()");
            const QSize room(box["width"].toDouble(), box["height"].toDouble());
            QRect area(QPoint(), QSize(1280, 600).scaled(room, Qt::KeepAspectRatio));
            area.moveCenter(m_browser->pointIn("#picture").toPoint() - QPoint(1, 1));
            const QImage shown = m_browser->screenshot().copy(area);
            const double difference = differenceFromAfar(shown, painted(1, *theme));
            QCOMPARE_LT(difference, 1.5);
            QCOMPARE_LT(difference, differenceFromAfar(shown, painted(0, *theme)) / 2);
        }
    }

    void aPhoneShowsOneTrackAndTakesSwipes()
    {
        m_browser->setScreen({360, 640}, true);
        QVERIFY(open("mine.html", "2"));
        const QString left = drawn();
        QCOMPARE(m_browser->textOf("#tracks [aria-pressed=true]"), "Left");
        m_browser->click("#tracks :last-child");
        QVERIFY(drawn() != left);
        m_browser->swipe({300, 250}, {100, 260});
        QCOMPARE(headline(), "Third");
        QCOMPARE(m_browser->textOf("#tracks [aria-pressed=true]"), "Right");
        m_browser->swipe({100, 250}, {300, 240});
        QCOMPARE(headline(), "Second");
    }

    void nothingOverflowsAtAnySize()
    {
        for (const QSize size : {QSize(360, 640), QSize(360, 203), QSize(640, 360),
                                 QSize(768, 1024), QSize(3840, 2160)}) {
            m_browser->setScreen(size);
            QVERIFY(open("mine.html"));
            for (int press = 0; press < 5; ++press) {
                QCOMPARE(overflowing(), "");
                m_browser->press("PageDown");
            }
        }
    }

    void aPhoneHasRoomForALongQuestionAndFourTracks()
    {
        QByteArray lesson = webLesson("how many Pods run while the Deployment is rolling out?");
        lesson.replace("[Never]", "[Never more than the replicas, One more than the replicas,"
                                  " As many as the nodes can hold]");
        lesson.replace("{name: Left}", "{name: RollingUpdate}, {name: RollingUpdateAgain},"
                                       " {name: RollingUpdateOnceMore}");
        lesson.replace("script: []",
                       "script: [{at: 5, run: kubectl set image deployment/web web=web:v2},"
                       " {at: 6, run: kubectl scale deployment/web --replicas=6}]");
        writeFile(m_folder, "long.yaml", lesson);
        QCOMPARE(runExport({"long.yaml", "-o", "long.html"}).status, 0);
        m_browser->setScreen({360, 640}, true);
        QVERIFY(open("long.html"));
        for (int press = 0; press < 5; ++press) {
            QCOMPARE(overflowing(), "");
            m_browser->press("PageDown");
        }
        const QString lastRow = m_browser->textOf("#closing tbody:last-child");
        QVERIFY2(lastRow.startsWith("Right 5 Pods"), qPrintable(lastRow));
        m_browser->setScreen({1280, 720});
        QVERIFY(open("long.html", "4"));
        QCOMPARE(m_browser->textOf("#closing tbody:last-child tr"), lastRow);
    }

    void itPlaysInAFrame()
    {
        writeFile(m_folder, "outer.html",
                  "<!DOCTYPE html><link rel=icon href=data:,>"
                  "<iframe src='mine.html#2' width=360 height=560 style='border: 0'></iframe>");
        m_browser->load(QUrl::fromLocalFile(m_folder.filePath("outer.html")));
        QVERIFY(m_browser->waitFor("frames[0].document.querySelector('#caption h2')"));
        m_browser->click("iframe");
        QVERIFY(m_browser->waitFor("frames[0].location.hash === '#3'"));
        QCOMPARE(m_browser->evaluate("frames[0].document.documentElement.scrollHeight"), 560);
    }

    void aCourseIsOnePageAndMarkupStaysText()
    {
        writeFile(m_folder, "my.course.yaml",
                  QString("format: 1\ntitle: \"%1\"\nlessons: [markup.yaml, markup.yaml]\n")
                      .arg(hostileTitle)
                      .toUtf8());
        QCOMPARE(runExport({"my.course.yaml", "-o", "course.html"}).status, 0);
        QVERIFY(open("course.html", "markup/4"));
        QCOMPARE(m_browser->evaluate("document.title"), hostileTitle);
        QCOMPARE(m_browser->textOf("#title"), hostileTitle);
        QCOMPARE(m_browser->textOf("#closing li"), "Remember " + hostileTitle);
        m_browser->press("PageDown");
        QVERIFY(m_browser->waitFor("location.hash === '#markup-2/1'"));
        QCOMPARE(headline(), "First " + hostileTitle);
        m_browser->click("#lessons");
        QCOMPARE(m_browser->textOf("#panel a"), hostileTitle);
        QCOMPARE(m_browser->evaluate("document.querySelectorAll('img, b').length"), 0);
        m_browser->click("#panel a");
        QVERIFY(m_browser->waitFor("location.hash === '#markup/1'"));
    }

    void thePolicyAllowsNoConnectionAndNoOtherScript()
    {
        QVERIFY(open("mine.html"));
        QCOMPARE(m_browser->evaluate("fetch('data:,x').then(() => 'read', () => 'refused')"),
                 "refused");
        m_browser->evaluate("document.body.append(element('script', '', 'window.ran = true'))");
        QCOMPARE(m_browser->evaluate("'ran' in window"), false);
        QVERIFY(m_browser->takeComplaints().join("").contains("Content Security Policy"));
    }

    void aManifestComesWithItsResultAndAssumptions()
    {
        writeFile(m_folder, "web.yaml", gpuManifest("web"));
        QCOMPARE(runExport({"web.yaml", "-o", "web.html"}).status, 0);
        Document asWritten = documentOf(gpuManifest("web").toStdString());
        asWritten.omitsOtherStrategy = true;
        const auto story = std::make_shared<const Story>(readScenario(asWritten));
        m_browser->setScreen({360, 640});
        QVERIFY(open("web.html"));
        QCOMPARE(m_browser->textOf("#result"), qt(explainResult(*story).headline).simplified());
        QCOMPARE(overflowing(), "");
        m_browser->click("#notes");
        QVERIFY(m_browser->textOf("#panel").contains(qt(story->notes().front().text)));
    }

    void aWalkthroughAsksItsFollowUpsFirst()
    {
        const Walkthrough walkthrough = loadWalkthrough("recreate");
        const QString last = QString::number(walkthrough.answer.size());
        QCOMPARE(runExport({"walkthroughs/recreate", "--chapter", last + "-last", "-o", "w.html"})
                     .status,
                 0);
        QVERIFY(open("w.html", last));
        QCOMPARE(headline(), qt(walkthrough.answer.back().chapter.title()));
        m_browser->press("PageDown");
        QCOMPARE(headline(), qt(walkthrough.followUps.front().question));
        const QString answer = qt(walkthrough.followUps.front().answer.chapter.text()).simplified();
        QVERIFY(!m_browser->textOf("#caption").contains(answer));
        m_browser->press("PageDown");
        QCOMPARE(m_browser->textOf("#caption p"), answer);
    }

    void aSiteLinksToEachOfItsPages()
    {
        const auto story = storyOf(webLesson("Mine").toStdString());
        WebPage page("Rollouts & more");
        page.addLesson("mine", deckOf(story, playLesson(*story)).part(0, 0), std::nullopt,
                       [](std::size_t /*done*/, std::size_t /*total*/) {});
        for (const auto& [name, html] : siteOf({page})) {
            writeFile(m_folder, name, html);
        }
        m_browser->load(QUrl::fromLocalFile(m_folder.filePath("index.html")));
        QCOMPARE(m_browser->textOf("h2") + m_browser->textOf("li"), "Rollouts & moreMine");
        const QUrl link(m_browser->evaluate("document.links[0].href").toString());
        QCOMPARE(link.fragment(), "mine");
        QVERIFY(open(link.fileName(), link.fragment()));
        QCOMPARE(headline(), "First Mine");
    }

    void aCourseIsCheckedBeforeAnyLessonIsDrawn()
    {
        const QString broken = writeFile(m_folder, "broken.yaml", "objects: 5\n");
        const Course course{.lessons = {{.name = "tour"}, {.name = broken}}};
        std::size_t slides = 0;
        QVERIFY_THROWS_EXCEPTION(
            InputError,
            pageOfCourse(course, [&](std::size_t done, std::size_t /*total*/) { slides += done; }));
        QCOMPARE(slides, 0U);
    }

    void aRunThatIsTooLargeIsRefusedWithAPartThatFits()
    {
        writeFile(m_folder, "large.yaml", webLesson("Large", "[]", 100));
        const Finished refused = runExport({"large.yaml", "--step", "last", "-o", "large.html"});
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.messages.contains("--first-step 1 --step 132"),
                 qPrintable(refused.messages));
        QVERIFY(!QFile::exists(m_folder.filePath("large.html")));
    }
};

ROLLSCOPE_SUITE(TestLessonKnobs)
ROLLSCOPE_SUITE(TestWebRecording)
ROLLSCOPE_SUITE(TestWebPage)
#include "web_page_test.moc"
