#include "app/stage/playback/track_picker.h"

#include "app/stage/playback/view_stack.h"
#include "views/common/text.h"

namespace rollscope::app {

TrackPicker::TrackPicker(ViewStack& views)
{
    setAccessibleName("Track to change");
    setToolTip("The track that knobs and commands change");
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(14);
    connect(&views, &ViewStack::sceneChanged, this, [this, &views] { follow(views); });
    connect(this, &QComboBox::activated, &views, [&views](int row) {
        views.setEditedTrack(row == 0 ? std::nullopt
                                      : std::optional(static_cast<std::size_t>(row - 1)));
    });
}

void TrackPicker::follow(const ViewStack& views)
{
    const Story& story = *views.scene().story;
    QStringList choices{"All tracks"};
    for (const auto& track : story.scenario().tracks) {
        choices << qt(track->name).simplified();
    }
    if (choices != m_choices) {
        m_choices = choices;
        clear();
        addItems(choices);
        setVisible(story.trackCount() > 1);
    }
    setCurrentIndex(views.editedTrack() ? views.scene().track + 1 : 0);
}

} // namespace rollscope::app
