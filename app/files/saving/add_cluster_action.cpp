#include "app/files/saving/add_cluster_action.h"

#include "app/common/document/sources.h"
#include "app/common/widgets/action_id.h"
#include "app/files/saving/banner.h"
#include "model/editing/cluster_dump.h"

#include <QFileDialog>

namespace rollscope::app {

AddClusterAction::AddClusterAction(OpenDocument& document, Banner& banner)
    : QAction("Add &Cluster…", &banner), m_document(document), m_banner(banner)
{
    withId(ActionId::AddCluster, this);
    connect(this, &QAction::triggered, this, &AddClusterAction::askForDump);
    connect(&banner, &Banner::waitCancelled, this, &AddClusterAction::stopReading);
    // Applying the result would overwrite a later edit, or another document.
    for (const auto change : {&OpenDocument::started, &OpenDocument::edited}) {
        connect(&document, change, this, [this] {
            if (m_isReading) {
                fail("The document changed while the cluster was being read. Add it again.");
            }
        });
    }
}

void AddClusterAction::askForDump()
{
    const QString path = QFileDialog::getOpenFileName(
        m_banner.window(), "Add a Cluster: the output of kubectl get nodes,pods -A -o yaml", {},
        "Cluster dumps (*.yaml *.yml *.json);;All files (*)");
    if (!path.isEmpty()) {
        read(path);
    }
}

void AddClusterAction::read(const QString& path)
{
    m_isReading = true;
    m_banner.beginWait();
    m_job.start([this, path,
                 before = m_document.document()](const std::stop_token&) -> BackgroundJob::Result {
        try {
            return [this, merged = withClusterDump(before, readSources({path}).front())] {
                stopReading();
                m_document.apply(merged, {"Add Cluster"});
            };
        } catch (const InputError& error) {
            return [this, error] { fail(error.what()); };
        } catch (const std::bad_alloc&) {
            return [this] { fail("There is not enough memory for it."); };
        }
    });
}

void AddClusterAction::stopReading()
{
    m_isReading = false;
    m_job.cancel();
    m_banner.endWait();
}

void AddClusterAction::fail(const QString& cause)
{
    stopReading();
    m_banner.showFailure("The cluster was not added.", cause);
}

} // namespace rollscope::app
