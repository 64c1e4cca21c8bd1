#include "app/files/saving/settings.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace rollscope::app {
namespace {

/// In the order of ThemeChoice.
QStringList themeChoiceNames()
{
    return {"system", "light", "dark"};
}

} // namespace

ThemeChoice Settings::theme() const
{
    const qsizetype index = themeChoiceNames().indexOf(m_store.value("theme").toString());
    return index < 0 ? ThemeChoice::System : static_cast<ThemeChoice>(index);
}

void Settings::setTheme(ThemeChoice choice)
{
    m_store.setValue("theme", themeChoiceNames().at(static_cast<qsizetype>(choice)));
}

bool Settings::reducesMotion() const
{
    return m_store.value("reducedMotion").toBool();
}

void Settings::setReducesMotion(bool reduces)
{
    m_store.setValue("reducedMotion", reduces);
}

QByteArray Settings::geometry() const
{
    return m_store.value("geometry").toByteArray();
}

void Settings::setGeometry(const QByteArray& geometry)
{
    m_store.setValue("geometry", geometry);
}

QByteArray Settings::docks() const
{
    return m_store.value("docks").toByteArray();
}

void Settings::setDocks(const QByteArray& state)
{
    m_store.setValue("docks", state);
}

int Settings::textSize() const
{
    return std::clamp(m_store.value("textSize", 100).toInt(), 70, 130);
}

void Settings::setTextSize(int percent)
{
    m_store.setValue("textSize", percent);
}

void Settings::resetAppearance()
{
    for (const char* key : {"theme", "geometry", "docks", "textSize"}) {
        m_store.remove(key);
    }
}

QStringList Settings::recentFiles() const
{
    QStringList paths = m_store.value("recentFiles").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void Settings::addRecentFile(const QString& path)
{
    constexpr qsizetype kept = 8;
    QStringList paths = recentFiles();
    paths.prepend(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    paths.removeDuplicates();
    m_store.setValue("recentFiles", paths.mid(0, kept));
}

} // namespace rollscope::app
