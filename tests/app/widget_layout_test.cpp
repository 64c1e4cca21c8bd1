#include "app/common/document/course_file.h"
#include "app/common/widgets/look.h"
#include "app/common/widgets/term_marks.h"
#include "app/files/export/picture.h"
#include "app/stage/playback/explanation_panel.h"
#include "app/stage/playback/scrubber.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

/// Names the first part of an explanation that would be cut short on the narrowest usual card.
QString clippedPart(const Explanation& explanation, int tracks)
{
    const ExplanationLayout layout =
        layOutExplanation(explanation, {0, 0, 1400, explanationHeight(tracks)});
    const auto overflows = [&](const std::string& text, const QRectF& box) {
        const auto lines =
            static_cast<double>(wrapText(qt(text), layout.bodyFont, box.width()).size());
        return !text.empty() && lines * lineHeight(layout.bodyFont) > box.height();
    };
    if (textWidth(qt(explanation.headline), textFont(13, QFont::Bold)) > layout.headline.width()) {
        return qt(explanation.headline);
    }
    if (overflows(explanation.why, layout.why) ||
        overflows(explanation.meanwhile, layout.meanwhile)) {
        return qt(explanation.why + " " + explanation.meanwhile);
    }
    for (const QString& line : layout.arithmeticLines) {
        if (textWidth(line, monoFont(layout.arithmeticSize)) > layout.arithmetic.width() + 0.01) {
            return line;
        }
    }
    return {};
}

std::string wordsOfLength(std::size_t length)
{
    std::string text;
    while (text.size() < length) {
        text += "The ReplicaSet makes two more Pods. ";
    }
    return text.substr(0, length);
}

} // namespace

class TestWidgetLayout : public QObject {
    Q_OBJECT

private slots:
    void aTermIsMarkedWhereItIsDrawn()
    {
        QImage image(600, 40, QImage::Format_RGB32);
        QPainter painter(&image);
        const TextStyle style{textFont(23, QFont::Bold), Qt::black};
        for (const double room : {600.0, 260.0}) {
            TermMarks terms;
            const double width = terms.drawFitted({painter, Theme::light()}, {0, 0, room, 40},
                                                  "And then comes a ReplicaSet", style, 13);
            QVERIFY(terms.tipAt({width - 4, 20}).contains("ReplicaSet"));
            QCOMPARE(terms.tipAt({width / 2, 20}), QString());
        }
    }

    void aPictureHasRoomForItsScrubber()
    {
        const Picture picture(sceneAt(builtInStory("one-replica"), 1, Theme::light()),
                              viewEntry(ViewKind::Pods), {1440, 900});
        const auto* scrubber = picture.findChild<Scrubber*>();
        QCOMPARE(scrubber->height(), 68);
        QVERIFY(picture.rect().contains(scrubber->geometry()));
    }

    void scaleFollowsTheWindow()
    {
        QCOMPARE(scaleFor({1280, 720}), 0.85);
        QCOMPARE(scaleFor({1440, 900}), 1.0);
        QCOMPARE(scaleFor({1920, 1080}), 1.2);
        QCOMPARE(scaleFor({3840, 2160}), 2.4);
    }

    void theLongestExplanationFitsInReadableType()
    {
        const Explanation longest{.headline = wordsOfLength(80),
                                  .why = wordsOfLength(200),
                                  .arithmetic = {4, {"may remove", "4 - maxUnavailable 0", "4"}},
                                  .meanwhile = wordsOfLength(140)};
        QCOMPARE(clippedPart(longest, 2), "");
        const QRectF card(0, 0, 1400, explanationHeight(2));
        QVERIFY(layOutExplanation(longest, card).bodyFont.pixelSize() >= 13);
    }

    void arithmeticStandsInColumns()
    {
        const Explanation explanation{.arithmetic = {{"floor", "4 − 0", "4"},
                                                     {"may remove", "15 − 4", "11"},
                                                     {"at", "0:15"}}};
        const std::vector<QString> expected{"floor       4 − 0  = 4", "may remove  15 − 4 = 11",
                                            "at          0:15"};
        QCOMPARE(layOutExplanation(explanation, {0, 0, 1400, 120}).arithmeticLines, expected);
    }

    void aHiddenFutureDoesNotShowHowMuchIsLeft()
    {
        const std::shared_ptr<const Story> story = builtInStory("stalled-v3");
        const StepScale whole{story->steps(), 0, 500, true};
        const StepScale cutShort{story->steps().first(10), 0, 500, true};
        for (std::size_t step = 0; step < cutShort.steps.size(); ++step) {
            QCOMPARE(cutShort.x(step), whole.x(step));
            QCOMPARE(whole.nearestStep(whole.x(step)), step);
        }
    }

    void everyBuiltInFits_data()
    {
        QTest::addColumn<QString>("name");
        for (const Course& course : builtInCourses()) {
            for (const CourseLesson& scenario : course.lessons) {
                QTest::newRow(qPrintable(scenario.name)) << scenario.name;
            }
        }
    }

    void everyBuiltInFits()
    {
        QFETCH(QString, name);
        const std::shared_ptr<const Story> story = builtInStory(name);
        const QRectF area(0, 0, 500, 68);
        const StepScale scale{story->steps(), 15, 485};
        for (std::size_t step = 0; step < story->steps().size(); ++step) {
            QCOMPARE(clippedPart(story->explain(step), story->trackCount()), "");
            QCOMPARE(scale.nearestStep(scale.x(step)), step);
        }

        std::vector<QRectF> labels;
        for (const MomentMark& mark : layOutMoments(story->markers(), scale, area)) {
            QVERIFY(mark.label.isEmpty() || area.adjusted(-1, 0, 1, 0).contains(mark.label));
            QVERIFY(std::ranges::none_of(
                labels, [&](const QRectF& other) { return other.intersects(mark.label); }));
            labels.push_back(mark.label);
        }
    }
};

ROLLSCOPE_SUITE(TestWidgetLayout)
#include "widget_layout_test.moc"
