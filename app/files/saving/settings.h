#pragma once

#include <QSettings>
#include <QStringList>
#include <QVariantMap>

namespace rollscope::app {

enum class ThemeChoice { System, Light, Dark };

/// What the window remembers between runs.
class Settings {
public:
    /// `store` is an INI file. It is only read through, since QSettings leaves a truncated file on
    /// a full disk.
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

    /// Clamped to what fits on a screen.
    int presentingTextPercent() const;
    void setPresentingTextPercent(int percent);

    /// The theme, the geometry, the docks and the text size.
    void resetAppearance();

    /// Absolute paths, the latest first. Those that have gone are left out.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);

    /// The built-in lessons that have been played to their end, by name.
    QStringList finishedLessons() const;
    void addFinishedLesson(const QString& name);
    void clearFinishedLessons();

private:
    QVariant value(const QString& key) const;
    /// Sets keys, or removes those with an invalid value, and writes the file. If it cannot be
    /// written, they hold until the program ends, and the next change tries again.
    void change(const QVariantMap& values);

    QSettings& m_store;
    QVariantMap m_unsaved; ///< the changes that `m_store` does not show yet
};

} // namespace rollscope::app
