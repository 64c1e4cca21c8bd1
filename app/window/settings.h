#pragma once

#include <QSettings>
#include <QStringList>

namespace rollscope {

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

    /// Absolute paths, the latest first. Those that have gone are left out.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);

private:
    QSettings& m_store;
};

} // namespace rollscope
