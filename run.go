package goldset

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/meaning"
	"goldset/internal/model/openai"
	"goldset/internal/suite/check"
	"goldset/internal/suite/contract"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/run"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
	"goldset/scenarios"
)

// Answer is what a system did with one case, or with one turn of a scenario.
type Answer = report.Answer

// CheckReport is the verdict on a run, case by case and by intent and role.
type CheckReport = report.Check

// ErrBadResults is the error for a file that [ReadResults] cannot read.
var ErrBadResults = check.ErrBadResults

// ReadResults reads the results of [Set.Run] or of promptfoo, JSON lines of {id,
// output, tool_calls, final_state, seconds, cost}, or a scenario transcript. The name is for error messages.
func ReadResults(name string, r io.Reader) ([]Answer, error) { return check.Read(name, r) }

// JudgeOptions add models to the deterministic judge. The zero value uses none, and a rubric is then an error.
type JudgeOptions struct {
	// Entailment is the local model, from [Set.Entailment]. It looks for the claims that the matcher leaves open.
	Entailment scenarios.Entailment
	// RubricModel is the model that grades rubrics. It is sent the case and the answer.
	RubricModel string
	// RubricURL is its server. The default is OPENAI_BASE_URL, else OpenAI's; the key is OPENAI_API_KEY.
	RubricURL string
}

func (o JudgeOptions) options() (check.Options, error) {
	opts := check.Options{Rescue: o.Entailment, Judge: contract.Judge{Entails: meaning.EntailmentOf(o.Entailment)}}
	if o.RubricModel == "" {
		return opts, nil
	}
	client, err := openai.New(cmp.Or(o.RubricURL, os.Getenv("OPENAI_BASE_URL")), os.Getenv("OPENAI_API_KEY"))
	opts.Judge.Rubric = &contract.Grader{Client: client, Model: o.RubricModel}
	return opts, err
}

// Judge gives the verdict on one answer, for a runner that asks. The request is
// JSON that brings its own contract, as docs/export.md describes, so no set is needed.
func Judge(ctx context.Context, request []byte, opts JudgeOptions) (report.AnswerVerdict, error) {
	options, err := opts.options()
	if err != nil {
		return report.AnswerVerdict{}, err
	}
	return check.One(ctx, request, options)
}

// Judge is [Judge] with the set's cache of a rubric's grades.
func (s *Set) Judge(ctx context.Context, request []byte, opts JudgeOptions) (report.AnswerVerdict, error) {
	options, err := s.judgeOptions(opts)
	if err != nil {
		return report.AnswerVerdict{}, err
	}
	return check.One(ctx, request, options)
}

func (s *Set) judgeOptions(opts JudgeOptions) (check.Options, error) {
	options, err := opts.options()
	if err != nil || options.Judge.Rubric == nil {
		return options, err
	}
	redactor, err := s.traffic.Redactor()
	if err != nil {
		return options, err
	}
	cache, err := s.ws.Private(workspace.Cache)
	options.Judge.Rubric.CacheDir, options.Judge.Rubric.Redact = filepath.Join(cache, "grades"), redactor.Text
	return options, err
}

// CheckOptions say what a run is judged against, and how.
type CheckOptions struct {
	SuiteOptions
	JudgeOptions
	// MinPassRate is the share of its runs that a repeated case must pass. 0 means all.
	MinPassRate float64
	// Baseline is an earlier run to compare with, or nil.
	Baseline []Answer
	// AllowKnownFailures lets a case fail if it failed in Baseline too.
	AllowKnownFailures bool
	// AllowNoise lets cases fail as long as chance explains the drop from Baseline.
	AllowNoise bool
	// Version records the run under that name, in a commit of digests and verdicts.
	Version string
}

// Check judges a run against the cases that [Set.Export] gives with the same options, and
// keeps its failures for review. A locked holdout shows only in total, unless there is a
// Reason. If the run fails, Check returns both the report and an error that wraps [ErrCheckFailed].
func (s *Set) Check(answers []Answer, opts CheckOptions) (*CheckReport, error) {
	c, err := s.checker(opts)
	if err != nil {
		return nil, err
	}
	checked, err := c.judge(context.Background(), answers)
	if err == nil {
		err = s.inspect(c.gate, c.suite.Open(), opts.Reason)
	}
	if err != nil {
		return nil, err
	}
	return checked, c.conclude(checked)
}

// Request is what the system under test is given. It never holds assertions or examples.
type Request struct {
	ID          string
	Input       string          // the user's last message
	History     []casefile.Turn // what came before it
	Context     []casefile.Document
	Vars        json.RawMessage     // an object, or nil
	ToolResults []casefile.ToolCall // what the tools gave in this turn, to answer the system's calls with

	// These are set for a scenario's turn. Every play has users and sessions of its own.
	ScenarioID string
	Step       int
	SessionID  string
	UserID     string
}

// System is a system under test in the same process. With several jobs, it is called from as many goroutines.
type System func(context.Context, Request) (casefile.Result, error)

// Server is a model behind OpenAI's chat API. The key, if it needs one, is OPENAI_API_KEY.
type Server struct {
	URL   string // such as http://127.0.0.1:8080/v1
	Model string
	// Prompt is the system message. It replaces one at the start of a case's history.
	Prompt string
	// Tools is the API's JSON list of definitions. The default is made from the cases' recorded calls.
	Tools json.RawMessage
}

// DefaultRunTimeout is how long [Set.Run] waits for each answer.
const DefaultRunTimeout = time.Minute

// RunOptions say what to run, against what, and how to judge it. Set one of System, Command and Server.
type RunOptions struct {
	CheckOptions
	System  System
	Command string // for the system's shell; docs/run.md has the lines that it reads and writes
	Server  Server
	Stderr  io.Writer // gets Command's standard error, except during a locked holdout

	Repeat  int           // how often each case is played; the default is once
	Jobs    int           // how many are played at a time; the default is one
	Timeout time.Duration // for each answer; the default is DefaultRunTimeout

	// Out names a file for the answers, which [ReadResults] reads. They are redacted, and a locked holdout is its total.
	Out string
	// Resume goes on from the answers in Out, or without Out from those of the last interrupted run.
	Resume bool
}

// Run plays the golden cases and scenarios against a system, a locked holdout among them, and judges
// as [Set.Check] does. A case that gets no answer is an error in the report, and the others still run.
// If ctx ends first, the answers so far are kept for Resume.
func (s *Set) Run(ctx context.Context, opts RunOptions) (*CheckReport, error) {
	c, err := s.checker(opts.CheckOptions)
	if err != nil {
		return nil, err
	}
	options, err := opts.options(c.suite)
	if err != nil {
		return nil, err
	}
	cache, err := s.ws.Private(workspace.Cache)
	if err == nil {
		err = s.inspect(c.gate, c.suite.Open(), opts.Reason)
	}
	if err != nil {
		return nil, err
	}
	options.Spare = filepath.Join(cache, "interrupted-run.jsonl")
	options.Progress = func(done, total int) { s.opts.Progress("Running", int64(done), int64(total)) }
	checked, err := run.Run(ctx, c.suite, options, func(answers []Answer) (*CheckReport, error) {
		return c.judge(ctx, answers)
	})
	if err != nil {
		return checked, err
	}
	return checked, c.conclude(checked)
}

func (o RunOptions) options(suite *check.Suite) (run.Options, error) {
	opts := run.Options{
		Command: o.Command, Stderr: o.Stderr, Out: o.Out, Resume: o.Resume,
		Repeat: max(1, o.Repeat), Jobs: max(1, o.Jobs), Timeout: cmp.Or(o.Timeout, DefaultRunTimeout),
	}
	named := []bool{o.System != nil, o.Command != "", o.Server.URL != ""}
	if first := slices.Index(named, true); first < 0 || slices.Contains(named[first+1:], true) {
		return opts, hint.With(errors.New("a run needs exactly one system"), "pass --exec CMD, or --url URL --model NAME")
	}
	if o.System != nil {
		opts.System = func(ctx context.Context, r run.Request) (casefile.Result, error) { return o.System(ctx, Request(r)) }
	}
	if o.Server.URL == "" {
		return opts, nil
	}
	server, err := run.NewServer(run.ServerOptions(o.Server), suite, opts.Timeout)
	opts.System = server.Answer
	return opts, err
}

// checker is what [Set.Check] and [Set.Run] share.
type checker struct {
	set      *Set
	gate     *gate.Suite
	suite    *check.Suite
	options  check.Options
	version  string
	attempts []outputs.Answer // of the run that was judged
}

// checker runs the gate, and refuses options that would fail only after a long run.
func (s *Set) checker(opts CheckOptions) (*checker, error) {
	c := &checker{set: s, version: opts.Version}
	var err error
	if opts.Version != "" {
		err = s.decks().CheckName(opts.Version)
	}
	if opts.Baseline == nil && (opts.AllowKnownFailures || opts.AllowNoise) {
		err = hint.With(errors.New("no failure is known, and none is noise, without a baseline"), "add --baseline FILE")
	}
	if err != nil {
		return nil, err
	}
	redactor, err := s.traffic.Redactor()
	if err != nil {
		return nil, err
	}
	c.gate, err = s.suite(opts.SuiteOptions, true)
	if err != nil {
		return nil, err
	}
	c.suite, err = check.NewSuite(c.gate, check.Only(opts.Only), opts.Reason != "", redactor)
	if err != nil {
		return nil, err
	}
	c.options, err = s.judgeOptions(opts.JudgeOptions)
	if err != nil {
		return nil, err
	}
	c.options.MinPassRate, c.options.Baseline = opts.MinPassRate, opts.Baseline
	c.options.AllowKnownFailures, c.options.AllowNoise = opts.AllowKnownFailures, opts.AllowNoise
	c.options.Judge.Person, err = s.decks().Opinions()
	return c, err
}

func (c *checker) judge(ctx context.Context, answers []Answer) (checked *CheckReport, err error) {
	checked, c.attempts, err = c.suite.Judge(ctx, answers, c.options)
	return checked, err
}

// conclude records the run, and returns its verdict as an error.
func (c *checker) conclude(checked *CheckReport) error {
	if c.version == "" { // only the failures are kept then
		c.attempts = slices.DeleteFunc(c.attempts, func(a outputs.Answer) bool { return a.Passed })
	}
	recorded, err := c.set.decks().RecordRun(c.version, c.attempts)
	checked.RecordedIn = recorded.Commit
	if err != nil && c.version != "" {
		return fmt.Errorf("record the version %s: %w", c.version, err)
	}
	if err != nil { // as in a checkout that is read-only
		c.set.opts.Notice("The failures could not be kept for review: " + err.Error())
	}
	if !checked.OK {
		return fmt.Errorf("%w: %s", ErrCheckFailed, checked.Why())
	}
	return nil
}
