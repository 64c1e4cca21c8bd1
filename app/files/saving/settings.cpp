#include "app/files/saving/settings.h"

#include "app/common/document/saving.h"
#include "model/base/problem.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

/// In the order of ThemeChoice.
QStringList themeChoiceNames()
{
    return {"system", "light", "dark"};
}

/// A value as QSettings reads it from an INI file. Empty for an invalid one.
QString iniText(const QVariant& value)
{
    if (value.typeId() == QMetaType::QByteArray) {
        QString hex = value.toByteArray().toHex();
        return "@ByteArray(" + hex.replace(QRegularExpression("(..)"), R"(\x\1)") + ')';
    }
    const bool isList = value.typeId() == QMetaType::QStringList;
    QStringList items = isList ? value.toStringList() : QStringList(value.toString());
    for (QString& item : items) {
        if (item.contains(QRegularExpression(R"(\W)"))) {
            item.replace('\\', R"(\\)")
                .replace('"', "\\\"")
                .replace('\n', R"(\n)")
                .replace('\r', R"(\r)");
            item = '"' + item + '"';
        }
    }
    return items.join(", ");
}

} // namespace

ThemeChoice Settings::theme() const
{
    const qsizetype index = themeChoiceNames().indexOf(value("theme").toString());
    return index < 0 ? ThemeChoice::System : static_cast<ThemeChoice>(index);
}

void Settings::setTheme(ThemeChoice choice)
{
    change({{"theme", themeChoiceNames().at(static_cast<qsizetype>(choice))}});
}

bool Settings::reducesMotion() const
{
    return value("reducedMotion").toBool();
}

void Settings::setReducesMotion(bool reduces)
{
    change({{"reducedMotion", reduces}});
}

QByteArray Settings::geometry() const
{
    return value("geometry").toByteArray();
}

void Settings::setGeometry(const QByteArray& geometry)
{
    change({{"geometry", geometry}});
}

QByteArray Settings::docks() const
{
    return value("docks").toByteArray();
}

void Settings::setDocks(const QByteArray& state)
{
    change({{"docks", state}});
}

int Settings::presentingTextPercent() const
{
    const QVariant percent = value("textSize");
    return percent.isValid() ? std::clamp(percent.toInt(), 70, 130) : 100;
}

void Settings::setPresentingTextPercent(int percent)
{
    change({{"textSize", percent}});
}

void Settings::resetAppearance()
{
    change({{"theme", {}}, {"geometry", {}}, {"docks", {}}, {"textSize", {}}});
}

QStringList Settings::recentFiles() const
{
    QStringList paths = value("recentFiles").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void Settings::addRecentFile(const QString& path)
{
    constexpr qsizetype kept = 8;
    QStringList paths = recentFiles();
    paths.prepend(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    paths.removeDuplicates();
    change({{"recentFiles", paths.mid(0, kept)}});
}

QStringList Settings::finishedLessons() const
{
    return value("finishedLessons").toStringList();
}

void Settings::addFinishedLesson(const QString& name)
{
    m_store.sync(); // another window may have finished others
    QStringList names = finishedLessons() << name;
    names.removeDuplicates();
    change({{"finishedLessons", names}});
}

void Settings::clearFinishedLessons()
{
    change({{"finishedLessons", {}}});
}

QVariant Settings::value(const QString& key) const
{
    return m_unsaved.value(key, m_store.value(key));
}

void Settings::change(const QVariantMap& values)
{
    m_unsaved.insert(values);
    // Keeps what another window has changed.
    m_store.sync();
    QStringList keys = m_store.childKeys() + m_unsaved.keys();
    keys.removeDuplicates();
    QString text = "[General]\n";
    for (const QString& key : std::as_const(keys)) {
        if (const QVariant each = value(key); each.isValid()) {
            text += key + '=' + iniText(each) + '\n';
        }
    }
    try {
        QDir().mkpath(QFileInfo(m_store.fileName()).path());
        replaceFile(m_store.fileName(), text.toUtf8());
    } catch (const InputError&) {
        return;
    }
    m_store.sync();
    m_unsaved.removeIf([this](QVariantMap::iterator entry) {
        return iniText(m_store.value(entry.key())) == iniText(entry.value());
    });
}

} // namespace rollscope::app
