#include "app/common/widgets/look.h"
#include "app/common/widgets/term_marks.h"
#include "app/stage/playback/evidence_panel.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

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

    void scaleFollowsTheWindow()
    {
        QCOMPARE(scaleFor({1280, 720}), 0.85);
        QCOMPARE(scaleFor({1440, 900}), 1.0);
        QCOMPARE(scaleFor({1920, 1080}), 1.2);
        QCOMPARE(scaleFor({3840, 2160}), 2.4);
    }

    void arithmeticStandsInColumns()
    {
        const Explanation explanation{.arithmetic = {{"floor", "4 − 0", "4"},
                                                     {"may remove", "15 − 4", "11"},
                                                     {"at", "0:15"}}};
        const QStringList expected{"floor       4 − 0  = 4", "may remove  15 − 4 = 11",
                                   "at          0:15"};
        QCOMPARE(alignedLines(explanation.arithmetic), expected);
    }
};

ROLLSCOPE_SUITE(TestWidgetLayout)
#include "widget_layout_test.moc"
