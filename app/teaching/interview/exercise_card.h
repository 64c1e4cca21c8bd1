#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "model/teaching/drills/drill.h"
#include "views/common/shapes.h"

#include <QStringList>

namespace rollscope::app {

/// A tile of the Interview page.
class ExerciseCard : public Button {
    Q_OBJECT

public:
    struct Content {
        QString title;
        QString summary;
        QString status;
        Tone tone = Tone::Plain;
        QStringList sketch; ///< rows of Pods, as `drillThumbnail` gives them
    };

    ExerciseCard();

    void setContent(Content content);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void restyle(const Look& look);

    Content m_content;
};

/// The thumbnail of a drill topic, or of mixed drills if `topic` is empty.
QStringList drillThumbnail(std::optional<DrillTopic> topic);

} // namespace rollscope::app
