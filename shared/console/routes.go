package console

import (
	"dqs/shared/console/internal/access"
)

// route is a pattern of http.ServeMux, and the least role that may use it.
type route struct {
	pattern string
	role    access.Role
	serve   func(*visit) error
}

// Names go in the query, which every gateway passes on unchanged. A form is sent
// to its page's own address, so that the page can come back with the error in it.
func routes() []route {
	return append(signInRoutes(), []route{
		{"GET /static/{file}", access.Nobody, (*visit).sendStatic},
		{"GET /signed-out", access.Nobody, (*visit).showSignedOut},
		{"POST /sign-out", access.Viewer, (*visit).signOut},

		{"GET /{$}", access.Viewer, (*visit).showHome},
		{"POST /sample", access.Editor, (*visit).addSample},
		{"GET /overview", access.Viewer, inBase((*visit).showOverview)},
		{"GET /kb/delete", access.Publisher, inBase((*visit).confirmDeletion)},
		{"POST /kb/delete", access.Publisher, inBase((*visit).deleteBase)},

		{"GET /values", access.Viewer, inDomain((*visit).showValues)},
		{"POST /values", access.Editor, inDomain((*visit).editValues)},
		{"GET /leaders", access.Editor, inDomain((*visit).suggestLeaders)},
		{"GET /value", access.Viewer, inDomain((*visit).showValue)},
		{"POST /value", access.Editor, inDomain((*visit).editValue)},
		{"GET /domain/dismissed", access.Viewer, inDomain((*visit).showDismissed)},
		{"POST /domain/dismissed", access.Editor, inDomain((*visit).editDismissed)},
		{"GET /domain/history", access.Viewer, inDomain((*visit).showDomainHistory)},
		{"GET /domain/new", access.Editor, (*visit).showNewDomain},
		{"POST /domain/new", access.Editor, (*visit).createDomain},
		{"GET /domain/settings", access.Viewer, inDomain((*visit).showDefinition)},
		{"POST /domain/settings", access.Editor, inDomain((*visit).editDomain)},
		{"GET /domain/rewrite", access.Viewer, inDomain((*visit).showRewrites)},
		{"POST /domain/rewrite", access.Editor, inDomain((*visit).editRewrites)},
		{"GET /domain/download", access.Viewer, inDomain((*visit).showExport)},
		{"POST /domain/download", access.Viewer, inDomain((*visit).startExport)},

		{"GET /import", access.Editor, (*visit).showImport},
		{"POST /import", access.Editor, (*visit).startImport},
		{"POST /uploads", access.Editor, (*visit).beginUpload},
		{"PUT /uploads/{id}", access.Editor, (*visit).takeUpload},
		{"GET /rejects", access.Viewer, ofEntry((*visit).showRejects)},
		{"POST /rejects", access.Editor, ofEntry((*visit).fixRejects)},
		{"GET /rejects/file", access.Viewer, ofEntry((*visit).sendRejects)},

		{"GET /cleanse", access.Editor, inBase(cleansing.show)},
		{"POST /cleanse", access.Editor, inBase(cleansing.take)},
		{"GET /discover", access.Editor, inBase(discovering.show)},
		{"POST /discover", access.Editor, inBase(discovering.take)},
		{"GET /match", access.Editor, inBase(matching.show)},
		{"POST /match", access.Editor, inBase(matching.take)},
		{"GET /policy", access.Viewer, inBase((*visit).showPolicy)},
		{"POST /policy", access.Editor, inBase((*visit).editPolicy)},
		{"GET /proposals", access.Editor, ofJob((*visit).showProposals)},
		{"POST /proposals", access.Editor, ofJob((*visit).acceptProposals)},

		{"GET /quality", access.Viewer, inBase((*visit).showQuality)},
		{"GET /queue", access.Editor, inDomain((*visit).showQueue)},
		{"POST /queue", access.Editor, inDomain((*visit).settleQueue)},

		{"GET /entities", access.Editor, inBase((*visit).showEntitySets)},
		{"GET /entities/set", access.Editor, inSet((*visit).showEntitySet)},
		{"POST /entities/set", access.Editor, inSet((*visit).joinFound)},
		{"GET /entities/entity", access.Editor, inSet((*visit).showEntity)},
		{"POST /entities/entity", access.Editor, inSet((*visit).decideOnEntity)},
		{"GET /entities/doubts", access.Editor, inSet((*visit).showDoubts)},
		{"POST /entities/doubts", access.Editor, inSet((*visit).settleDoubts)},

		// Each job also asks for the role that could have started it.
		{"GET /job", access.Viewer, ofJob((*visit).showJob)},
		{"POST /job", access.Editor, ofJob((*visit).continueJob)},
		{"POST /job/again", access.Viewer, ofJob((*visit).runAgain)},
		{"POST /job/cancel", access.Viewer, ofJob((*visit).cancelJob)},
		{"GET /job/file", access.Viewer, ofJob((*visit).sendJobFile)},

		{"GET /review", access.Viewer, inBase((*visit).showReview)},
		{"POST /review", access.Publisher, inBase((*visit).publish)},
		{"GET /change", access.Viewer, ofEntry((*visit).showChange)},
		{"GET /discard", access.Publisher, inBase((*visit).confirmDiscard)},
		{"POST /discard", access.Publisher, inBase((*visit).discard)},
		{"GET /versions", access.Viewer, inBase((*visit).showVersions)},
		{"GET /compare", access.Viewer, inBase((*visit).showComparison)},
		{"GET /rollback", access.Publisher, inBase((*visit).confirmRollback)},
		{"POST /rollback", access.Publisher, inBase((*visit).rollBack)},
	}...)
}

// signInRoutes need the provider, and no store.
func signInRoutes() []route {
	return []route{
		{"GET " + signInPath, access.Nobody, (*visit).serveSignIn},
		{"GET " + access.CallbackPath, access.Nobody, (*visit).serveSignIn},
		{"/", access.Nobody, (*visit).showNoSuchPage},
	}
}
