#include "app/files/saving/recovery.h"

#include "app/common/document/saving.h"
#include "app/common/document/sources.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "views/common/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

#include <utility>

namespace rollscope::app {
namespace {

/// Absolute if it names a file, since the next run may start in another folder.
QString storedName(const QString& name)
{
    return QFileInfo::exists(name) ? QFileInfo(name).absoluteFilePath() : name;
}

QJsonArray sourcesToJson(const Sources& sources)
{
    QJsonArray json;
    for (const auto& source : sources) {
        json << QJsonObject{{"name", storedName(qt(source->name))}, {"text", qt(source->text)}};
    }
    return json;
}

Sources sourcesFromJson(const QJsonValue& json)
{
    Sources sources;
    for (const QJsonValue source : json.toArray()) {
        sources.push_back(makeSource(source["name"].toString().toStdString(),
                                     source["text"].toString().toStdString()));
    }
    return sources;
}

QJsonObject documentToJson(const Document& document)
{
    const Overlay& overlay = document.overlay;
    const auto milliseconds = [](const std::optional<Duration>& duration) {
        return duration ? QJsonValue(static_cast<qint64>(duration->count())) : QJsonValue();
    };
    return {{"sources", sourcesToJson(document.sources)},
            {"to", sourcesToJson(overlay.rollTo)},
            {"deployment", overlay.workload ? qt(*overlay.workload) : QJsonValue()},
            {"start", milliseconds(overlay.start)},
            {"drain", milliseconds(overlay.drain)},
            {"gpus", overlay.gpus ? *overlay.gpus : QJsonValue()},
            {"scenario",
             overlay.scenario.isSet() ? qt(flowText(overlay.scenario, Syntax::Json)) : QString()}};
}

Document documentFromJson(const QJsonValue& json)
{
    const auto duration = [&](const char* key) {
        return json[key].isDouble() ? std::optional(Duration(json[key].toInteger())) : std::nullopt;
    };
    Overlay overlay{.start = duration("start"),
                    .drain = duration("drain"),
                    .rollTo = sourcesFromJson(json["to"])};
    if (json["deployment"].isString()) {
        overlay.workload = json["deployment"].toString().toStdString();
    }
    if (json["gpus"].isDouble()) {
        overlay.gpus = json["gpus"].toInt();
    }
    Problems ignored;
    const auto keys = makeSource("unsaved settings", json["scenario"].toString().toStdString());
    for (const Value& tree : parseDocuments(keys, ignored)) {
        overlay.scenario = tree;
    }
    return {sourcesFromJson(json["sources"]), overlay};
}

std::optional<UnsavedWork> readUnsavedWork(const QString& path)
{
    QFile file(path);
    const QJsonDocument json =
        QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    try {
        const UnsavedWork work{json["names"].toVariant().toStringList(),
                               documentFromJson(json["played"]), documentFromJson(json["latest"]),
                               json["saved"].isObject()
                                   ? std::optional(documentFromJson(json["saved"]))
                                   : std::nullopt};
        return work.names.isEmpty() || work.latest.sources.empty() ? std::nullopt
                                                                   : std::optional(work);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Null if a running window holds the lock, or it cannot be written.
std::unique_ptr<QLockFile> tryLockCopy(const QString& path)
{
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

} // namespace

CrashRecovery::CrashRecovery(QString folder) : m_folder(std::move(folder))
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(1s);
    connect(&m_delay, &QTimer::timeout, this, [this] { write(m_pending); });
}

void CrashRecovery::writeSoon(UnsavedWork work)
{
    m_pending = std::move(work);
    if (!m_delay.isActive()) {
        m_delay.start();
    }
}

void CrashRecovery::write(const UnsavedWork& work)
{
    m_delay.stop();
    QJsonArray names;
    for (const QString& name : work.names) {
        names << storedName(name);
    }
    const QJsonObject json{{"names", names},
                           {"played", documentToJson(work.played)},
                           {"latest", documentToJson(work.latest)},
                           {"saved", work.saved ? documentToJson(*work.saved) : QJsonValue()}};
    try {
        if (!m_lock) {
            lockNewCopy();
        }
        replaceFile(m_path, QJsonDocument(json).toJson());
        m_isFailing = false;
    } catch (const InputError& error) {
        if (!std::exchange(m_isFailing, true)) {
            emit failed("Unsaved changes would not survive a crash.", error.what());
        }
    }
}

void CrashRecovery::lockNewCopy()
{
    QDir().mkpath(m_folder);
    // Manifests may hold Secrets.
    QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    m_path = QDir(m_folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json");
    m_lock = tryLockCopy(m_path);
    if (!m_lock) {
        throw InputError({}, m_folder.toStdString() + ": cannot be written");
    }
}

void CrashRecovery::remove()
{
    m_delay.stop();
    if (m_lock) {
        QFile::remove(m_path);
        unlock();
    }
}

void CrashRecovery::takeOver(CrashRecovery& other)
{
    m_path = other.m_path;
    m_lock = std::move(other.m_lock);
}

std::optional<UnsavedWork> CrashRecovery::adoptAbandoned()
{
    for (const QFileInfo& file :
         QDir(m_folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto lock = tryLockCopy(file.filePath());
        if (auto work = lock ? readUnsavedWork(file.filePath()) : std::nullopt) {
            m_path = file.filePath();
            m_lock = std::move(lock);
            return work;
        }
    }
    return std::nullopt;
}

} // namespace rollscope::app
