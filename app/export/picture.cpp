#include "app/export/picture.h"

#include "app/playback/pacing.h"
#include "app/widgets/controls.h"
#include "app/widgets/explanation_panel.h"
#include "app/widgets/look.h"
#include "app/widgets/scrubber.h"
#include "model/scenario/lesson.h"
#include "views/common/text.h"

#include <QBoxLayout>

namespace rollscope {
namespace {

QWidget* pictureHeading(const Scene& scene, const Look& look)
{
    const Scenario& scenario = scene.story->scenario();
    const ChapterStart* chapter = chapterAt(*scene.story, scene.now->step);
    auto* title = new ElidedLabel("title");
    title->setLine(qt(scenario.title));
    auto* subject = new ElidedLabel(chapter ? "chapter" : "dim");
    subject->setLine(qt(chapter ? chapter->title : scenario.lesson->question));
    subject->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* bar = new QFrame;
    bar->setProperty("role", "bar");
    bar->setFixedHeight(look.px(52));
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(look.margins(24, 0));
    row->setSpacing(look.px(24));
    row->addWidget(title);
    row->addWidget(subject, 1);
    return bar;
}

} // namespace

Picture::Picture(Scene scene, const ViewEntry& entry, const QSize& size)
{
    // A small picture is a reduction of the smallest window, not a more crowded one.
    scene.scale = std::min({scaleFor(size), size.width() / 1200.0, size.height() / 840.0});
    scene.from.reset();
    scene.blend = 1;
    const Look look{scene.theme, scene.scale};
    setPalette(look.theme->palette());
    setStyleSheet(styleSheetFor(look) + "QLabel { font-family: Inter, sans-serif; }");
    setAttribute(Qt::WA_DontShowOnScreen);
    setAttribute(Qt::WA_QuitOnClose, false);
    setFixedSize(size);

    View* view = entry.make();
    auto* explanation = new ExplanationPanel;
    auto* scrubber = new Scrubber;
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(look.margins(24, 0));
    foot->addWidget(scrubber);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(pictureHeading(scene, look));
    column->addWidget(view, 1);
    column->addWidget(explanation);
    column->addLayout(foot);

    view->setScene(scene);
    view->finishWork();
    explanation->explain(*view);
    scrubber->setScene(scene);
    show();
}

} // namespace rollscope
