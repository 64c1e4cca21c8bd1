#include "app/stage/console/playhead_menus.h"

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "views/common/text.h"

#include <QMenu>
#include <QMessageBox>

namespace rollscope::app {

void showInterventions(PlayheadEdits& edits, const Scene& scene, const Selection& subject,
                       const QPoint& onScreen, QWidget* parent)
{
    const Story& story = *scene.story;
    const Trace& trace = story.track(subject.track).trace;
    const Time now = scene.now->position.time;
    const Frame frame = story.frame(subject.track, story.positionAt(now));
    std::string heading;
    std::vector<Intervention> offered;
    if (const auto* pod = std::get_if<PodId>(&subject.object)) {
        heading = trace.lastFrame().pods[*pod].name;
        offered = interventionsOn(frame, *pod);
    } else if (const auto* node = std::get_if<NodeId>(&subject.object)) {
        heading = trace.lastFrame().nodes[*node].name();
        offered = interventionsOn(frame, *node);
    } else {
        return;
    }
    heading += (offered.empty() ? " is not there at " : " at ") + clockText(now);
    heading += story.trackCount() > 1 ? " in “" + trace.track().name + "”" : "";

    auto* menu = new QMenu(parent);
    menu->setObjectName("interventions");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(withLiteralAmpersands(qt(heading).simplified()))->setEnabled(false);
    menu->addSeparator();
    for (const Intervention& each : offered) {
        withId(ActionId::Intervene,
               menu->addAction(withLiteralAmpersands(qt(each.label)), &edits,
                               [&edits, each, track = static_cast<std::size_t>(subject.track)] {
                                   edits.intervene(each, track);
                               }));
    }
    menu->popup(onScreen);
}

void forkOrAsk(PlayheadEdits& edits, const Scene& scene, QWidget* parent)
{
    if (scene.story->trackCount() < limits::tracks) {
        edits.fork(std::nullopt);
        return;
    }
    const auto nameOf = [&](int track) {
        return qt(scene.story->track(track).trace.track().name).simplified();
    };
    auto* question = new QMessageBox(parent);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setWindowTitle("Fork Here");
    question->setTextFormat(Qt::PlainText);
    question->setText(QString("There is room for %1 tracks. Which should the copy of “%2” replace?")
                          .arg(QString::number(limits::tracks), nameOf(scene.track)));
    for (int track = 0; track < scene.story->trackCount(); ++track) {
        if (track != scene.track) {
            const QPushButton* choice =
                question->addButton(withLiteralAmpersands(nameOf(track)), QMessageBox::AcceptRole);
            QObject::connect(choice, &QPushButton::clicked, &edits,
                             [&edits, track] { edits.fork(static_cast<std::size_t>(track)); });
        }
    }
    question->setDefaultButton(question->addButton(QMessageBox::Cancel));
    question->open();
}

} // namespace rollscope::app
