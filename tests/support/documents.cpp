#include "tests/support/documents.h"

#include "model/base/yaml/parse.h"
#include "tests/support/scenarios.h"

#include <QDir>
#include <QFile>
#include <QTest>

namespace rollscope::testing {

std::string fileText(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("Cannot read %s: tests run from the project's root.", qPrintable(path));
    }
    return file.readAll().toStdString();
}

Document documentOf(std::string text, std::string name)
{
    return {{std::make_shared<const SourceText>(SourceText{std::move(name), std::move(text)})}};
}

Document builtInDocument(const QString& name)
{
    const QString path = "scenarios/" + name + ".scenario.yaml";
    return documentOf(fileText(path), path.toStdString());
}

Value parsedTree(const std::shared_ptr<const SourceText>& source)
{
    Problems problems;
    return parseDocuments(source, problems).at(0);
}

Value parsedTree(const QString& text)
{
    return parsedTree(documentOf(text.toStdString()).sources.front());
}

void addBuiltInRows()
{
    QTest::addColumn<QString>("name");
    for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
        QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }
}

} // namespace rollscope::testing
