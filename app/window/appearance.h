#pragma once

#include "app/common/widgets/look.h"
#include "app/files/saving/settings.h"

#include <QMenu>

namespace rollscope::app {

class Presenter;
class Stage;

/// The window's theme, scale, motion, size and docks: chosen in the View menu, remembered between
/// runs, and reset together.
class Appearance : public QObject {
    Q_OBJECT

public:
    Appearance(QWidget& window, Stage& stage, Presenter& presenter, Settings& settings);

    /// Restores the saved settings. `theme`, if given, applies until the user picks another.
    void restore(const Theme* theme);
    void rememberSize();
    void rememberDocks();
    /// Follows the window's size, and the text size while presenting.
    void rescale();

private:
    void addActions(QMenu& menu, ThemeChoice chosen);
    void reset();
    void resizeToDefault();
    void setLook(const Look& look);
    const Theme& themeFor(ThemeChoice choice) const;

    QWidget& m_window;
    Stage& m_stage;
    Presenter& m_presenter;
    Settings& m_settings;
    bool m_isSystemDark;
    QByteArray m_firstDocks; ///< the default arrangement
};

} // namespace rollscope::app
