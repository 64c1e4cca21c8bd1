#pragma once

#include <QObject>

#include <utility>

namespace rollscope::app {

/// What the window is being used for, and what that allows. Several flags may be set at once.
struct Mode {
    bool isPresenting = false;
    bool isAsking = false;    ///< a lesson's question is shown
    bool hidesBounds = false; ///< an unanswered question asks for the rollout's bounds
    bool hasExercise = false; ///< an exercise is beside the view
    bool hidesCause = false;  ///< a challenge hides why its rollout fails

    bool offersLesson() const { return !hasExercise && !hidesCause; }
    bool operator==(const Mode&) const = default;
};

/// Holds the window's Mode. Each flag is set by one part, and the other parts follow changed().
class SessionMode : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    const Mode& current() const { return m_mode; }

    void set(const Mode& mode)
    {
        if (const Mode before = std::exchange(m_mode, mode); before != mode) {
            emit changed(before);
        }
    }

    void set(bool Mode::* flag, bool isOn)
    {
        Mode mode = m_mode;
        mode.*flag = isOn;
        set(mode);
    }

signals:
    void changed(const rollscope::app::Mode& before);

private:
    Mode m_mode;
};

} // namespace rollscope::app
