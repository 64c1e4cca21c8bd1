#include "app/common/document/course_file.h"
#include "app/common/document/sources.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "model/explanation/report/run_report.h"
#include "model/simulation/load/read_scenario.h"
#include "tests/app/sample_files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

/// The built-in scenarios, as people's editors and shells would save them.
class TestSavedForms : public QObject {
    Q_OBJECT

    static QByteArray withMark(const QString& text, QStringConverter::Encoding encoding)
    {
        return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
    }

    static QString withCrLf(QString text) { return text.replace('\n', "\r\n"); }

    static QString jsonOf(const QString& yaml)
    {
        Problems problems;
        const auto source = std::make_shared<const SourceText>(SourceText{"-", yaml.toStdString()});
        const std::string json = canonicalJson(parseDocuments(source, problems).front());
        return QJsonDocument::fromJson(QByteArray::fromStdString(json)).toJson();
    }

private slots:
    void playsTheSame_data()
    {
        QTest::addColumn<QString>("name");
        for (const Course& course : builtInCourses()) {
            for (const CourseLesson& scenario : course.lessons) {
                QTest::newRow(qPrintable(scenario.name)) << scenario.name;
            }
        }
    }

    void playsTheSame()
    {
        QFETCH(QString, name);
        const Document builtIn{readSources({name})};
        const std::string expected = runJson(Story(readScenario(builtIn)), false);

        const QString title = "Déploiement größer, 滚动更新, обновление, تحديث 🚀";
        const QString yaml =
            QString::fromStdString(builtIn.sources.front()->text)
                .replace(QRegularExpression("^title:.*$", QRegularExpression::MultilineOption),
                         "title: " + title);
        const QString json = jsonOf(yaml);
        const std::map<QString, QByteArray> files{
            {"plain.json", json.toUtf8()},
            {"notepad.json", withMark(withCrLf(json), QStringConverter::Utf8)},
            {"notepad.yaml", withMark(withCrLf(yaml), QStringConverter::Utf8)},
            {"powershell.yaml", withMark(withCrLf(yaml), QStringConverter::Utf16LE)},
            {"big-endian.json", withMark(json, QStringConverter::Utf16BE)}};

        const QTemporaryDir folder;
        const QString inner = "Übung 授業 №1";
        QVERIFY(QDir(folder.path()).mkdir(inner));
        for (const auto& [file, bytes] : files) {
            const QString path = writeFile(folder, inner + '/' + file, bytes);
            const Story story(readScenario({readSources({path})}));
            QCOMPARE(QString::fromStdString(story.scenario().title), title);
            QVERIFY2(runJson(story, false) == expected, qPrintable(file));
        }
    }
};

ROLLSCOPE_SUITE(TestSavedForms)

#include "saved_forms_test.moc"
