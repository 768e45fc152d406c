package logs

import "goldset/internal/traffic/tree"

// field is something that a row may say.
type field int

const (
	fieldInput field = iota
	fieldOutput
	fieldID
	fieldTime
	fieldHistory
	fieldToolCalls
	fieldCount
	fieldNote
	fieldCost
	fieldThumbsDown
	fieldFeedback
	fieldEscalated
	fieldError
	fieldSafety
	fieldContext
	fieldVars
	fieldUser
	fieldSession
	fieldInstruction // what to do with the input, as instruction-tuning data has it
	fieldResults     // of the tool calls
	fieldTurn        // the row's place in its conversation
	fieldPrevious    // the id of the response that this one goes on from
	fieldTranscript  // the whole conversation, beside an input of its own
	fieldSignals     // objects and lists of named signals or scores
	fieldStatus
	fieldSpan
	fieldParent
	fieldKind
	fieldName // of a tool or a score
	fieldCallID
	fieldValue
	fieldChildren // rows nested in this one
	fieldTotal
)

// Fields are the names that [Options.Map] takes.
var Fields = []string{
	"input", "output", "id", "timestamp", "history", "tool_calls", "count", "note",
	"cost", "thumbs_down", "feedback", "escalated", "error", "safety", "context", "vars", "user", "conversation",
}

// role is what a row is to a record.
type role uint8

const (
	roleExchange role = iota // the whole of one, or of several
	roleCase                 // a line of goldset's own export
	roleTrace                // the head of a trace
	roleSpan                 // a step of a trace
	roleRequest              // a half, whose id is unique only within its batch
	roleResponse             // the other half
	roleMessage              // one message of a conversation
	roleStored               // one message of a stored completion's request
	roleScore                // feedback on a trace, a span or a record
	roleIndex                // a list of an export's files
)

// isWhole reports whether such a row needs no other to make a record.
func (r role) isWhole() bool { return r == roleExchange || r == roleCase }

// paths say where a shape has each field. Of a field's paths, the first with a value counts.
type paths = [fieldTotal]string

// shape is one way of logging. All lists are separated by spaces, and all names
// are compared folded. A row has the first shape with a mark that it bears: all
// the fields joined by "+", or for "a|b" one of them. Top-level fields named like
// signals count in every shape.
type shape struct {
	name  string
	role  role
	marks string
	paths paths
	// wrapped means that inputs and outputs are an application's own values,
	// perhaps as JSON in a string, and the text is to be looked for inside.
	wrapped bool
}

// plain reports whether s is the shape of a team's own log.
func (s *shape) plain() bool { return s == &plainShape }

// isVendorScore reports whether a row of s is one score, with a name and a value.
func (s *shape) isVendorScore() bool { return s.role == roleScore && s != &feedbackShape }

const (
	askedNames  = "input user_input user_message user_query user_prompt question query prompt input_text"
	inputNames  = askedNames + " messages conversation conversations request request_body inputs instruction"
	outputNames = "output response completion answer reply assistant_message assistant_response bot_response " +
		"model_output actual_output output_text response_body outputs"
	idNames      = "id request_id entry_id record_id message_id uuid trace_id"
	timeNames    = "timestamp ts created_at time created datetime start_time @timestamp date"
	sessionNames = "session_id conversation_id thread_id chat_id"
	userNames    = "user_id user customer_id end_user end_user_id"
	turnNames    = "turn turn_index turn_number"
	historyNames = "history chat_history conversation_history"
	costNames    = "cost cost_usd total_cost response_cost usd_cost"
	noteNames    = "comment feedback_comment feedback_text note"
	contextNames = "context contexts retrieved_contexts retrieval_context retrieved_context retrieved_documents " +
		"retrieved retrieved_docs retrieved_chunks source_documents documents docs passages chunks"
)

var (
	askedKeys   = tree.NamesOf(askedNames)
	historyKeys = tree.NamesOf(historyNames)
	contextKeys = tree.NamesOf(contextNames)

	// listKeys are those under which an API's answer or an export lists rows.
	listKeys = tree.NamesOf("data records rows items results logs entries events requests traces trace observations",
		"scores runs spans resourceSpans scopeSpans instrumentationLibrarySpans batches resourceLogs scopeLogs",
		"logRecords content")

	// testKeys tell a file of tests from a log: they are promptfoo's, DeepEval's, those of
	// OpenAI's evals, and those of the datasets of Langfuse and LangSmith.
	testKeys = tree.NamesOf("assert tests goldens expected expected1 expected_output expected_answer",
		"expected_response expected_tools ideal dataset_id dataset_name")
)

// shapes are tried in this order.
var shapes = []*shape{
	&ownExport,
	&braintrust, &mlflowTraces, &openTelemetrySpans, &phoenixAnnotations, &agentTraces, &agentSpans,
	&langSmithRuns, &langSmithFeedback,
	&langfuseScores, &langfuseObservations, &langfuseTraces, &langfuseManifest,
	&opikSpans, &opikTraces, &opikScores,
	&liteLLM, &helicone, &bedrock, &vertexBatch, &batchRequests, &storedMessages,
	&plainShape,
	&batchResults, &storedCompletions, &messageRows,
}

var ownExport = shape{
	name: "goldset export", role: roleCase, marks: "golden+trust_tier golden+assertions goldset_digest",
	paths: paths{
		fieldID: "id", fieldInput: "input", fieldHistory: "history", fieldOutput: "suggestion",
		fieldContext: "context", fieldVars: "vars",
	},
}

var plainShape = shape{
	name: "plain", marks: inputNames,
	paths: paths{
		fieldID: idNames + " custom_id response.id response.request_id response.response_id " +
			"response.0.response.id response.0.message.id",
		fieldSpan:        "trace_id",
		fieldTime:        timeNames + " response.created response.created_at response.create_time",
		fieldInput:       inputNames,
		fieldOutput:      outputNames + " choices",
		fieldInstruction: "instruction",
		fieldHistory:     historyNames,
		fieldTranscript:  "messages conversation",
		fieldToolCalls:   "tool_calls tools_called",
		fieldResults:     "tool_results tool_outputs",
		fieldContext:     contextNames,
		fieldVars:        "vars variables prompt_variables template_variables",
		fieldCount:       "count",
		fieldCost: costNames + " signals.cost signals.cost_usd signals.total_cost usage.cost response.usage.cost " +
			"metadata.cost metadata.cost_usd metadata.total_cost",
		fieldNote:    noteNames,
		fieldSession: sessionNames + " metadata.session_id metadata.conversation_id",
		fieldUser: userNames + " metadata.user_id metadata.user request.user request.safety_identifier " +
			"request.metadata.user_id",
		fieldTurn:     turnNames,
		fieldPrevious: "request.previous_response_id response.previous_response_id previous_response_id",
		fieldStatus:   "status status_code level response.status_code",
		fieldSignals:  "signals metadata scores feedback_scores tags",
	},
}

const messageMark = "role|sender|speaker|author|from+content|text|message|tool_calls"

var messageRows = shape{
	name: "a message a row", role: roleMessage,
	marks: messageMark + "+conversation_id|session_id|thread_id|chat_id",
	paths: paths{
		fieldID: "conversation_id session_id thread_id chat_id", fieldSpan: "id message_id", fieldTime: timeNames,
		fieldUser: userNames, fieldTurn: turnNames + " message_index index seq sequence position",
		fieldCost: costNames, fieldNote: noteNames,
		fieldSignals: "signals metadata",
		// The message's own fields are listed so that they do not count as unused.
		fieldValue: "role sender speaker author from content text message tool_calls tool_call_id name " + contextNames,
	},
}

// feedbackShape is that of a row with an id and signals, and nothing unknown.
var feedbackShape = shape{
	name: "feedback", role: roleScore,
	paths: paths{
		fieldID: "trace_id " + idNames + " " + sessionNames, fieldNote: noteNames, fieldSignals: "signals",
	},
}
