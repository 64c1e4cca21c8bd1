#include "model/report/run_report.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

#include <nlohmann/json.hpp>

#include <algorithm>

using namespace rollscope;

namespace {

const QString fieldFolder = "tests/field/cases/";

nlohmann::json fieldExpectations()
{
    return nlohmann::json::parse(testing::fileText(fieldFolder + "expected.json"));
}

/// From "requests.failed".
nlohmann::json::json_pointer pointerTo(std::string path)
{
    std::ranges::replace(path, '.', '/');
    return nlohmann::json::json_pointer("/" + path);
}

} // namespace

/// Trouble that people have reported in public, restated. The expected values are model-labelled.
class TestField : public QObject {
    Q_OBJECT

private slots:
    void everyCaseHasAnExpectation();
    void matches_data();
    void matches();
};

void TestField::everyCaseHasAnExpectation()
{
    QCOMPARE(QDir(fieldFolder).entryList({"*.scenario.json"}).size(),
             std::ssize(fieldExpectations()));
}

void TestField::matches_data()
{
    const nlohmann::json expectations = fieldExpectations();
    QTest::addColumn<QString>("name");
    for (const auto& [name, expected] : expectations.items()) {
        QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }
}

void TestField::matches()
{
    QFETCH(QString, name);
    const nlohmann::json expected = fieldExpectations().at(name.toStdString());
    nlohmann::json summary;
    try {
        const Story story(readScenario(testing::documentOf(
            testing::fileText(fieldFolder + name + ".scenario.json"), "case.json")));
        summary = nlohmann::json::parse(runJson(story, false)).at("tracks").at(0).at("summary");
    } catch (const InputError& error) {
        QVERIFY2(expected.at("exit") == 2, error.what());
        for (const std::string words : expected.at("stderrHas")) {
            QVERIFY2(QString(error.what()).contains(words.c_str(), Qt::CaseInsensitive),
                     error.what());
        }
        return;
    }
    QVERIFY(expected.at("exit") == 0);

    const nlohmann::json exact = expected.at("summary").flatten();
    for (const auto& [path, value] : exact.items()) {
        const nlohmann::json& actual = summary.at(nlohmann::json::json_pointer(path));
        QVERIFY2(actual == value, (path + " is " + actual.dump()).c_str());
    }
    const nlohmann::json least = expected.value("atLeast", nlohmann::json::object());
    for (const auto& [path, value] : least.items()) {
        const nlohmann::json& actual = summary.at(pointerTo(path));
        QVERIFY2(actual.is_number() && actual >= value, (path + " is " + actual.dump()).c_str());
    }
    if (expected.contains("cause")) {
        const nlohmann::json& diagnosis = summary.at("diagnosis");
        QVERIFY2(std::any_of(
                     diagnosis.begin(), diagnosis.end(),
                     [&](const auto& entry) { return entry.at("cause") == expected.at("cause"); }),
                 diagnosis.dump().c_str());
    }
}

ROLLSCOPE_SUITE(TestField)
#include "field_test.moc"
