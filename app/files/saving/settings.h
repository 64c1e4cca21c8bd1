#pragma once

#include <QSettings>
#include <QStringList>

namespace rollscope::app {

enum class ThemeChoice { System, Light, Dark };

/// What the window remembers between runs.
class Settings {
public:
    explicit Settings(QSettings& store) : m_store(store) {}

    ThemeChoice theme() const;
    void setTheme(ThemeChoice choice);

    bool reducesMotion() const;
    void setReducesMotion(bool reduces);

    QByteArray geometry() const;
    void setGeometry(const QByteArray& geometry);

    /// QMainWindow's state: which are open, on which sides and how large.
    QByteArray docks() const;
    void setDocks(const QByteArray& state);

    /// While presenting, in percent. It is kept to what a screen can hold.
    int textSize() const;
    void setTextSize(int percent);

    /// The theme, the geometry, the docks and the text size.
    void resetAppearance();

    /// Absolute paths, the latest first. Those that have gone are left out.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);

private:
    QSettings& m_store;
};

} // namespace rollscope::app
