package console

import (
	"dqs/shared/console/internal/access"
	"dqs/shared/internal/role"
)

// route is a pattern of http.ServeMux, and the least role that may use it.
type route struct {
	pattern string
	role    role.Role
	serve   func(*visit) error
}

// Names go in the query, which every gateway passes on unchanged. A form is sent
// to its page's own address, so that the page can come back with the error in it.
func routes() []route {
	return append(signInRoutes(), []route{
		{"GET /static/{file}", role.Nobody, (*visit).sendStatic},
		{"GET /signed-out", role.Nobody, (*visit).showSignedOut},
		{"POST /sign-out", role.Viewer, (*visit).signOut},

		{"GET /{$}", role.Viewer, (*visit).showHome},
		{"POST /sample", role.Editor, (*visit).addSample},
		{"GET /overview", role.Viewer, inBase((*visit).showOverview)},
		{"GET /kb/delete", role.Publisher, inBase((*visit).confirmDeletion)},
		{"POST /kb/delete", role.Publisher, inBase((*visit).deleteBase)},

		{"GET /values", role.Viewer, inDomain((*visit).showValues)},
		{"POST /values", role.Editor, inDomain((*visit).editValues)},
		{"GET /leaders", role.Editor, inDomain((*visit).suggestLeaders)},
		{"GET /value", role.Viewer, inDomain((*visit).showValue)},
		{"POST /value", role.Editor, inDomain((*visit).editValue)},
		{"GET /domain/dismissed", role.Viewer, inDomain((*visit).showDismissed)},
		{"POST /domain/dismissed", role.Editor, inDomain((*visit).editDismissed)},
		{"GET /domain/history", role.Viewer, inDomain((*visit).showDomainHistory)},
		{"GET /domain/new", role.Editor, (*visit).showNewDomain},
		{"POST /domain/new", role.Editor, (*visit).createDomain},
		{"GET /domain/settings", role.Viewer, inDomain((*visit).showDefinition)},
		{"POST /domain/settings", role.Editor, inDomain((*visit).editDomain)},
		{"GET /domain/rewrite", role.Viewer, inDomain((*visit).showRewrites)},
		{"POST /domain/rewrite", role.Editor, inDomain((*visit).editRewrites)},
		{"GET /domain/download", role.Viewer, inDomain((*visit).showExport)},
		{"POST /domain/download", role.Viewer, inDomain((*visit).startExport)},

		{"GET /import", role.Editor, (*visit).showImport},
		{"POST /import", role.Editor, (*visit).startImport},
		{"POST /uploads", role.Editor, (*visit).beginUpload},
		{"PUT /uploads/{id}", role.Editor, (*visit).takeUpload},
		{"GET /rejects", role.Viewer, ofEntry((*visit).showRejects)},
		{"POST /rejects", role.Editor, ofEntry((*visit).fixRejects)},
		{"GET /rejects/file", role.Viewer, ofEntry((*visit).sendRejects)},

		{"GET /cleanse", role.Editor, inBase(cleansing.show)},
		{"POST /cleanse", role.Editor, inBase(cleansing.take)},
		{"GET /discover", role.Editor, inBase(discovering.show)},
		{"POST /discover", role.Editor, inBase(discovering.take)},
		{"GET /match", role.Editor, inBase(matching.show)},
		{"POST /match", role.Editor, inBase(matching.take)},
		{"GET /policy", role.Viewer, inBase((*visit).showPolicy)},
		{"POST /policy", role.Editor, inBase((*visit).editPolicy)},
		{"GET /proposals", role.Editor, ofJob((*visit).showProposals)},
		{"POST /proposals", role.Editor, ofJob((*visit).acceptProposals)},

		{"GET /quality", role.Viewer, inBase((*visit).showQuality)},
		{"GET /queue", role.Editor, inDomain((*visit).showQueue)},
		{"POST /queue", role.Editor, inDomain((*visit).settleQueue)},

		{"GET /entities", role.Editor, inBase((*visit).showEntitySets)},
		{"GET /entities/set", role.Editor, inSet((*visit).showEntitySet)},
		{"POST /entities/set", role.Editor, inSet((*visit).joinFound)},
		{"GET /entities/entity", role.Editor, inSet((*visit).showEntity)},
		{"POST /entities/entity", role.Editor, inSet((*visit).decideOnEntity)},
		{"GET /entities/doubts", role.Editor, inSet((*visit).showDoubts)},
		{"POST /entities/doubts", role.Editor, inSet((*visit).settleDoubts)},

		// Each job also asks for the role that could have started it.
		{"GET /job", role.Viewer, ofJob((*visit).showJob)},
		{"POST /job", role.Editor, ofJob((*visit).continueJob)},
		{"POST /job/again", role.Viewer, ofJob((*visit).runAgain)},
		{"POST /job/cancel", role.Viewer, ofJob((*visit).cancelJob)},
		{"GET /job/file", role.Viewer, ofJob((*visit).sendJobFile)},

		{"GET /review", role.Viewer, inBase((*visit).showReview)},
		{"POST /review", role.Publisher, inBase((*visit).publish)},
		{"GET /change", role.Viewer, ofEntry((*visit).showChange)},
		{"GET /discard", role.Publisher, inBase((*visit).confirmDiscard)},
		{"POST /discard", role.Publisher, inBase((*visit).discard)},
		{"GET /versions", role.Viewer, inBase((*visit).showVersions)},
		{"GET /compare", role.Viewer, inBase((*visit).showComparison)},
		{"GET /rollback", role.Publisher, inBase((*visit).confirmRollback)},
		{"POST /rollback", role.Publisher, inBase((*visit).rollBack)},
	}...)
}

// signInRoutes need the provider, and no store.
func signInRoutes() []route {
	return []route{
		{"GET " + signInPath, role.Nobody, (*visit).serveSignIn},
		{"GET " + access.CallbackPath, role.Nobody, (*visit).serveSignIn},
		{"/", role.Nobody, (*visit).showNoSuchPage},
	}
}
