#pragma once

#include <QComboBox>

namespace rollscope::app {

class ViewStack;

/// Chooses the track that knobs and commands change, or all. Hidden while there is only one.
class TrackPicker : public QComboBox {
public:
    explicit TrackPicker(ViewStack& views);

private:
    void follow(const ViewStack& views);

    QStringList m_choices;
};

} // namespace rollscope::app
