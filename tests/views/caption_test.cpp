#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"
#include "views/caption/caption_bar.h"
#include "views/caption/closing_picture.h"
#include "views/caption/comparison_grid.h"
#include "views/caption/progress_scale.h"
#include "views/common/text.h"

#include <QDir>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::views;
using namespace rollscope::testing;

namespace {

const QRectF projectedBar(0, 600, 1280, captionBarHeight);

std::string sentencesOfLength(std::size_t length)
{
    std::string text;
    while (text.size() < length) {
        text += "The ReplicaSet makes two more Pods. ";
    }
    return text.substr(0, length);
}

/// The caption's text if some of it is cut, is under 16 px or reaches the progress bar.
QString misfitOf(const CaptionBar& bar)
{
    const CaptionBarLayout layout = layOutCaptionBar(bar, projectedBar);
    for (const StyledLines* lines : {&layout.headline, &layout.text}) {
        const bool isOutside = std::ranges::any_of(lines->pieces, [&](const auto& piece) {
            return piece.box.top() < projectedBar.top() || piece.box.bottom() > layout.track.top();
        });
        if (lines->isCut || lines->size < 16 || isOutside) {
            return qt(plainText(bar.caption.headline) + " / " + plainText(bar.caption.text));
        }
    }
    return {};
}

} // namespace

class TestCaptionBar : public QObject {
    Q_OBJECT

private slots:
    void boldAndCodeKeepTheirStyleAcrossLines()
    {
        using enum TextRun::Style;
        const StyledText text{{"A surge of "}, {"maxSurge != 0", Code}, {" needs room", Bold}};
        const StyledLines lines = wrapStyled(text, 20, QFont::Normal, 220, 3);
        QString joined;
        for (const StyledLines::Piece& piece : lines.pieces) {
            joined += piece.text;
            QCOMPARE(piece.font == monoFont(20), piece.style == Code);
            QCOMPARE(piece.font.bold(), piece.style == Bold);
        }
        QCOMPARE(joined, qt(plainText(text)));
        QVERIFY(lines.lineCount > 1 && !lines.isCut);
        QVERIFY(wrapStyled(text, 20, QFont::Normal, 220, 1).isCut);
    }

    void codeHasNoLigatures() { QVERIFY(monoFont(20).styleStrategy() & QFont::PreferNoShaping); }

    void theLongestCaptionsFit()
    {
        for (const std::size_t headline : {10U, 50U, 90U}) {
            const Caption caption{{{sentencesOfLength(headline)}},
                                  {{sentencesOfLength(mostCaptionCharacters - headline)}}};
            QCOMPARE(misfitOf({.caption = caption}), "");
        }
    }

    void theHeadlineKeepsItsPlaceWhileMoving()
    {
        CaptionBar bar{.caption = {{{"A headline"}}, {{sentencesOfLength(180)}}}};
        const QRectF atRest = layOutCaptionBar(bar, projectedBar).headline.pieces.front().box;
        bar.showsText = false;
        QCOMPARE(layOutCaptionBar(bar, projectedBar).headline.pieces.front().box, atRest);
    }

    void aHiddenFutureShowsNeitherMarksNorHowMuchIsLeft()
    {
        Scene scene = sceneAt(builtInStory("stalled-v3"), 0, Theme::light());
        QCOMPARE(barOfStep(scene, {}, {}).marks.size(), scene.story->markers().size());
        scene.hideFuture = true;
        QVERIFY(barOfStep(scene, {}, {}).marks.empty());
        const PlayedLesson none;
        const auto shorter = builtInStory("one-replica");
        QCOMPARE(ProgressScale(*shorter, none, true).ofStep(5),
                 ProgressScale(*scene.story, none, true).ofStep(5));
    }

    void aStepAfterALongWaitSaysSo()
    {
        const auto story = builtInStory("stalled-v3");
        const auto deadline = std::ranges::find(story->steps(), StepTopic::Deadline, &Step::topic);
        const auto step = static_cast<std::size_t>(deadline - story->steps().begin());
        QVERIFY(barOfStep(sceneAt(story, step, Theme::light()), {}, {})
                    .remark.startsWith("After a wait of"));
        QCOMPARE(barOfStep(sceneAt(story, 1, Theme::light()), {}, {}).remark, "");
    }

    void anOnlyTrackHasATableBesidePointsOnlyIfItShowsHarm()
    {
        const PlayedLesson lesson{.remember = {{.text = "A point", .styled = {{"A point"}}}}};
        const auto scaled = builtInStory("scaling");
        QCOMPARE(scaled->trackCount(), 1);
        QVERIFY(closingPictureOf(*scaled, lesson).comparison.columns.empty());
        QVERIFY(!closingPictureOf(*scaled, {}).comparison.columns.empty());
        const auto down = storyOf(Sketch{.spec = "strategy: {type: Recreate},"}.text());
        const ComparisonTable table = closingPictureOf(*down, lesson).comparison;
        QCOMPARE(table.columns.size(), 1U);
        QCOMPARE(table.columns.front().title, "Downtime");
    }

    void aLineNeverBeginsWithTheStopAfterBoldText()
    {
        const StyledText text{{"Give it a "}, {"new name", TextRun::Style::Bold}, {". Then wait."}};
        for (int width = 110; width < 320; ++width) {
            for (const auto& piece : wrapStyled(text, 20, QFont::Normal, width, 5).pieces) {
                QVERIFY(piece.box.left() > 0 || !piece.text.startsWith('.'));
            }
        }
    }

    void aPointBreaksBetweenItsSentences()
    {
        const QString first = "A stalled rollout need not be an outage for users.";
        const ClosingPicture picture{
            .remember = {{{first.toStdString() + " The old Pods keep serving."}}}};
        const ClosingLayout layout = layOutClosingPicture(picture, {0, 0, 1280, 600});
        QCOMPARE(layout.points.at(0).pieces.front().text.trimmed(), first);
    }

    void everyBuiltInFitsAProjector_data()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
        }
    }

    void everyBuiltInFitsAProjector()
    {
        QFETCH(QString, name);
        const std::shared_ptr<const Story> story = builtInStory(name);
        const PlayedLesson lesson = playLesson(*story);
        for (std::size_t chapter = 0; chapter < lesson.chapters.size(); ++chapter) {
            QCOMPARE(misfitOf(barOfChapter(*story, lesson, chapter)), "");
        }
        const PlayedLesson none;
        const ProgressScale scale(*story, none, false);
        for (std::size_t step = 0; step < story->steps().size(); ++step) {
            QCOMPARE(misfitOf({.caption = captionOf(story->explain(step))}), "");
            QCOMPARE(scale.nearestStep(scale.ofStep(step)), step);
        }

        const ClosingPicture picture = closingPictureOf(*story, lesson);
        const ClosingLayout layout = layOutClosingPicture(picture, {0, 0, 1280, 600});
        QCOMPARE(layout.points.size(), lesson.remember.size());
        for (const StyledLines& point : layout.points) {
            QVERIFY(!point.isCut && point.size >= 20);
        }
        const ComparisonGrid grid(picture.comparison, layout.table);
        for (const std::string& track : picture.comparison.tracks) {
            QVERIFY(story->trackCount() == 1 ||
                    textWidth(qt(track), textFont(grid.fontSize(), QFont::Bold)) <
                        grid.cellRect(1, 0).width());
        }
        for (std::size_t column = 1; const auto& each : picture.comparison.columns) {
            const QRectF box = grid.cellRect(1, column++);
            QCOMPARE(grid.tipAt(box.center()), qt(each.meaning));
            for (const ComparisonTable::Cell& cell : each.cells) {
                QVERIFY(textWidth(qt(cell.text), textFont(grid.fontSize(), QFont::Bold)) <
                        box.width());
            }
        }
    }
};

ROLLSCOPE_SUITE(TestCaptionBar)
#include "caption_test.moc"
