#include "app/window/appearance.h"

#include "app/common/widgets/action_id.h"
#include "app/stage/page/stage.h"
#include "app/teaching/present/presenter.h"
#include "views/common/text.h"

#include <QActionGroup>
#include <QApplication>
#include <QScreen>

namespace rollscope::app {

Appearance::Appearance(QWidget& window, Stage& stage, Presenter& presenter, Settings& settings)
    : m_window(window), m_stage(stage), m_presenter(presenter), m_settings(settings),
      // Qt 6.4 cannot query the colour scheme, so infer it from the initial palette.
      m_isSystemDark(Theme::of(QApplication::palette()).isDark)
{
    connect(&presenter, &Presenter::scaleChanged, this, &Appearance::rescale);
}

void Appearance::restore(const Theme* theme)
{
    const ThemeChoice given = theme && theme->isDark ? ThemeChoice::Dark : ThemeChoice::Light;
    const ThemeChoice chosen = theme ? given : m_settings.theme();
    addActions(*m_stage.viewMenu(), chosen);
    if (!m_window.restoreGeometry(m_settings.geometry())) {
        resizeToDefault();
    }
    setLook({&themeFor(chosen), m_presenter.scale()});
    m_firstDocks = m_stage.docks().arrangement();
    m_stage.docks().arrange(m_settings.docks());
}

void Appearance::rememberSize()
{
    // A window that has only just left the full screen does not know its size yet.
    if (!m_stage.mode().current().isPresenting) {
        m_settings.setGeometry(m_window.saveGeometry());
    }
}

void Appearance::rememberDocks()
{
    m_settings.setDocks(m_stage.docks().arrangement());
}

void Appearance::rescale()
{
    if (const Look look{lookOf(m_window).theme, m_presenter.scale()}; look != lookOf(m_window)) {
        setLook(look);
    }
}

void Appearance::addActions(QMenu& menu, ThemeChoice chosen)
{
    menu.addSeparator();
    QMenu* themes = withId(ActionId::ThemeMenu, menu.addMenu("&Theme"));
    auto* oneTheme = new QActionGroup(themes);
    const auto addTheme = [&](const QString& text, ThemeChoice choice) {
        QAction* action = withId(ActionId::SetTheme, themes->addAction(text, this, [this, choice] {
            m_settings.setTheme(choice);
            setLook({&themeFor(choice), lookOf(m_window).scale});
        }));
        action->setCheckable(true);
        action->setChecked(choice == chosen);
        return oneTheme->addAction(action);
    };
    QAction* system = addTheme("&System", ThemeChoice::System);
    addTheme("&Light", ThemeChoice::Light);
    addTheme("&Dark", ThemeChoice::Dark);

    QAction* reduce = withId(ActionId::ReduceMotion, menu.addAction("&Reduce Motion"));
    reduce->setCheckable(true);
    connect(reduce, &QAction::toggled, &m_stage.playback(), &Playback::setReducedMotion);
    reduce->setChecked(m_settings.reducesMotion());
    connect(reduce, &QAction::toggled, this,
            [this](bool reduces) { m_settings.setReducesMotion(reduces); });
    QAction* reset = withId(ActionId::ResetLayout,
                            menu.addAction("Reset &Layout and Theme", system, &QAction::trigger));
    connect(reset, &QAction::triggered, this, &Appearance::reset);
}

void Appearance::reset()
{
    m_presenter.end();
    m_settings.resetAppearance();
    m_window.showNormal();
    resizeToDefault();
    m_stage.docks().arrange(m_firstDocks);
}

void Appearance::resizeToDefault()
{
    const QSize frame = m_window.frameSize() - m_window.size();
    m_window.resize(QSize(1440, 900).boundedTo(m_window.screen()->availableSize() - frame));
}

void Appearance::setLook(const Look& look)
{
    QApplication::setPalette(look.theme->palette());
    QApplication::setFont(textFont(14));
    setWindowLook(m_window, look);
}

const Theme& Appearance::themeFor(ThemeChoice choice) const
{
    const bool isDark =
        choice == ThemeChoice::System ? m_isSystemDark : choice == ThemeChoice::Dark;
    return isDark ? Theme::dark() : Theme::light();
}

} // namespace rollscope::app
