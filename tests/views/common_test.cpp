#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/common/bands.h"
#include "views/common/pod_glyph.h"
#include "views/common/pod_group.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QTest>
#include <QTextDocumentFragment>

#include <algorithm>
#include <functional>

using namespace rollscope;
using namespace rollscope::views;

class TestViewPieces : public QObject {
    Q_OBJECT

private slots:
    void textReadsOnEveryGround_data()
    {
        QTest::addColumn<bool>("isDark");
        QTest::newRow("light") << false;
        QTest::newRow("dark") << true;
    }

    void textReadsOnEveryGround()
    {
        QFETCH(bool, isDark);
        const Theme& theme = isDark ? Theme::dark() : Theme::light();
        std::vector<std::pair<QColor, QColor>> pairs{{theme.onAccent, theme.accent}};
        for (const QColor& text : {theme.ink, theme.dim, theme.accent, theme.harm, theme.good}) {
            for (const QColor& ground :
                 {theme.background, theme.card, theme.soft, theme.tint(text, 0.11)}) {
                pairs.emplace_back(text, ground);
            }
        }
        std::set<QRgb> hues;
        for (int index = 0; index < 8; ++index) {
            const QColor hue = theme.hue(index);
            hues.insert(hue.rgb());
            QVERIFY2(hue.hue() > 25 && hue.hue() < 320, "red is only for harm");
            QVERIFY2(testing::contrastOf(hue, theme.hue(index + 1)) >= 1.4, qPrintable(hue.name()));
            pairs.insert(pairs.end(), {{hue, theme.card},
                                       {hue, theme.soft},
                                       {theme.onAccent, hue},
                                       {theme.ink, theme.tint(hue, 0.36)}});
        }
        QCOMPARE(hues.size(), 8U);
        for (const auto& [text, ground] : pairs) {
            QVERIFY2(testing::contrastOf(text, ground) >= 4.5,
                     qPrintable(text.name() + " on " + ground.name()));
        }
    }

    void timeMapsToPixelsAndBack()
    {
        const TimeScale scale{{10s, 50s}, 100, 500};
        QCOMPARE(scale.x(20s), 200.0);
        QCOMPARE(scale.timeAt(200), Time(20s));
        QCOMPARE(scale.x(setupTime), 100.0);
        QCOMPARE(scale.x(never), 500.0);
        QCOMPARE(scale.timeAt(-40), Time(10s));
    }

    void ticksAreRoundAndKeepTheirDistance()
    {
        QCOMPARE((TimeScale{{7s, 52s}, 0, 450}.ticks(60)),
                 (std::vector<Time>{10s, 20s, 30s, 40s, 50s}));
        for (Duration length = 1s; length < limits::simulatedTime; length *= 3) {
            const TimeScale scale{{0s, length}, 0, 300};
            const std::vector<Time> ticks = scale.ticks(60);
            QVERIFY(ticks.size() >= 2);
            QVERIFY(scale.x(ticks[1]) - scale.x(ticks[0]) >= 60 - 1e-6);
        }
    }

    void zoomKeepsTheAnchorStill()
    {
        const Interval whole{0s, 100s};
        const Interval window = *zoomed(whole, whole, 20s, 0.5);
        QCOMPARE(window.from, Time(10s));
        QCOMPARE(window.to, Time(60s));
        QVERIFY(!zoomed(window, whole, 20s, 3));

        const Interval closest = *zoomed(window, whole, 20s, 1e-9);
        QCOMPARE(closest.to - closest.from, Duration(1s));
    }

    void panningStopsAtTheEnds()
    {
        const Interval whole{0s, 100s};
        QCOMPARE(panned({10s, 30s}, whole, 5s)->from, Time(15s));
        QCOMPARE(panned({10s, 30s}, whole, -1h)->from, Time(0s));
        QCOMPARE(panned({10s, 30s}, whole, 1h)->to, Time(100s));
        QVERIFY(!panned(whole, whole, 5s));
    }

    void trackCardsShareTheArea()
    {
        for (const QRectF& area : {QRectF(20, 14, 1400, 600), QRectF(0, 0, 700, 900)}) {
            for (int tracks = 1; tracks <= limits::tracks; ++tracks) {
                const std::vector<QRectF> cards = trackGrid(area, tracks);
                QCOMPARE(std::ssize(cards), tracks);
                for (const QRectF& card : cards) {
                    QVERIFY(area.adjusted(-0.01, -0.01, 0.01, 0.01).contains(card));
                    QCOMPARE(
                        std::ranges::count_if(
                            cards, [&](const QRectF& other) { return other.intersects(card); }),
                        1);
                }
            }
        }
    }

    void threeTracksLeaveNoCellVacant()
    {
        const QRectF area(0, 0, 1179, 352);
        const std::vector<QRectF> cards = trackGrid(area, 3);
        QCOMPARE(cards.front().topLeft(), area.topLeft());
        QCOMPARE(cards.back().bottomRight(), area.bottomRight());
    }

    void aBandIsNamedWhereItIsThickAndKnown()
    {
        const std::array bands{
            Band{{{0, 95, 100, 5}, {100, 80, 100, 20}, {200, 20, 100, 80}}, {"v2"}, true}};
        TimeAxis axis;
        axis.plot = {0, 0, 300, 100};
        axis.scale = {{0s, 300s}, 0, 300};
        const auto labelsAt = [&](Time playhead) {
            axis.playhead = playhead;
            return layOutBandLabels(bands, axis, axis.scale.x(playhead));
        };
        QVERIFY(bands[0].columns[2].contains(labelsAt(300s).at(0).box));
        QVERIFY(bands[0].columns[1].contains(labelsAt(190s).at(0).box));
        QVERIFY(labelsAt(190s).at(0).isOnSolid);
        QVERIFY(!labelsAt(50s).at(0).isOnSolid);
        axis.horizon = 50s;
        QVERIFY(labelsAt(50s).empty());
    }

    void podsShrinkFromCardsToDotsToBands()
    {
        const QRectF area(0, 0, 480, 70);
        QCOMPARE(podFormFor(fitSlots(area, 4)->slot), PodForm::Card);
        QCOMPARE(podFormFor(fitSlots(area, 12)->slot), PodForm::Chip);
        QCOMPARE(podFormFor(fitSlots(area, 200)->slot), PodForm::Dot);
        QVERIFY(!fitSlots(area, limits::replicas));
        for (int count = 1; count <= 200; ++count) {
            const SlotGrid grid = *fitSlots(area, count);
            const QRectF used = grid.rect(grid.columns - 1).united(grid.rect(count - 1));
            QVERIFY(area.adjusted(-0.01, -0.01, 0.01, 0.01).contains(used));
        }
    }

    void aRegionScrollsByWholeItems()
    {
        ScrollRegion region;
        region.setItems({0, 0, 100, 105}, 20, 20);
        QCOMPARE(region.end(), 5);
        region.reveal(7);
        QCOMPARE(region.first(), 3);
        QCOMPARE(region.itemRect(7), QRectF(0, 80, 100, 20));
        region.dragTo({105, 1000});
        QCOMPARE(region.end(), 20);
        region.setItems({0, 0, 100, 105}, 4, 20);
        QCOMPARE(region.first(), 0);
        QVERIFY(!region.overflows());
    }

    void wrappedLinesFitAndLoseNothing()
    {
        const QFont font = textFont(14);
        const QString text = "exceeded quota: a-name-that-is-longer-than-any-line, used: pods=3";
        const QStringList lines = wrapText(text, font, 120);
        for (const QString& line : lines) {
            QVERIFY(textWidth(line, font) <= 121);
        }
        QCOMPARE(lines.join("").remove(' '), QString(text).remove(' '));
    }

    void keptGlyphsDrawAsFreshTextDoes()
    {
        const QString text = "Waiting  4 × v2 → café";
        const QFont font = textFont(15);
        const auto pictureOf = [](const std::function<void(QPainter&)>& draw) {
            QImage image(300, 40, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            painter.scale(1.25, 1.25);
            draw(painter);
            return image;
        };
        const QImage fresh = pictureOf([&](QPainter& painter) {
            painter.setFont(font);
            painter.drawText(QPointF(4, 20), text);
        });
        const auto drawKept = [&](QPainter& painter) { drawShaped(painter, {4, 20}, text, font); };
        QCOMPARE(pictureOf(drawKept), fresh);
        QCOMPARE(pictureOf(drawKept), fresh);
    }

    void roundedBoxesOnWholePixelsCoverWhatTheirOutlinesDo_data()
    {
        QTest::addColumn<QRectF>("rect");
        QTest::addColumn<double>("radius");
        QTest::newRow("card") << QRectF(5, 4, 60, 30) << 8.0;
        QTest::newRow("pill") << QRectF(5, 4, 60, 20) << 50.0;
        QTest::newRow("disc") << QRectF(5, 4, 20, 20) << 10.0;
    }

    void roundedBoxesOnWholePixelsCoverWhatTheirOutlinesDo()
    {
        QFETCH(const QRectF, rect);
        QFETCH(const double, radius);
        const auto pictureOf = [&](bool isFilled, double degrees) {
            QImage image(150, 80, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setOpacity(0.8);
            painter.scale(2, 2);
            painter.rotate(degrees);
            const QTransform before = painter.worldTransform();
            if (isFilled) {
                fillRounded({painter, Theme::light()}, rect, radius, Qt::black);
            } else {
                strokeRounded({painter, Theme::light()}, rect, radius, QPen(Qt::black, 2));
            }
            return painter.worldTransform() == before ? image : QImage();
        };
        // A rotated painter antialiases the outline instead.
        for (const bool isFilled : {true, false}) {
            const QImage cached = pictureOf(isFilled, 0);
            const QImage outlined = pictureOf(isFilled, 0.001);
            QVERIFY(!cached.isNull());
            for (int y = 0; y < cached.height(); ++y) {
                for (int x = 0; x < cached.width(); ++x) {
                    QVERIFY(std::abs(qGray(cached.pixel(x, y)) - qGray(outlined.pixel(x, y))) < 64);
                }
            }
        }
    }

    void aTooltipShowsMarkupAsText()
    {
        const QString text = "<b>&amp;\"=1+1";
        QCOMPARE(QTextDocumentFragment::fromHtml(plainTip(text)).toPlainText(), text);
    }
};

ROLLSCOPE_SUITE(TestViewPieces)
#include "common_test.moc"
