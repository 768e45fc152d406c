package meaning

// role is the part that a word or a phrase plays in negation, time or doubt. A phrase may have several.
type role uint64

// Roles that come from the text itself.
const (
	content role = 1 << iota // any word that is no cue
	inner                    // a later word of a phrase, which cursors step over
	known                    // one of the values that are being looked for
	edge                     // the end of a sentence
	question
	comma
	colon
	opening // (
	closing // )
	strike  // ~~
	arrow

	// Roles that come from [cues], which has examples.
	filler
	subject
	preposition
	your
	be
	valid
	and
	or
	but
	negation
	nounNegation
	negationAfter
	noLonger
	failure
	instead
	comparison
	now
	past
	formerly
	earlier
	later
	ended
	replaced
	changed
	change
	from
	fromAfter
	to
	andBack
	said
	doubt
	doubtAfter
	condition
	doYou
	ability
	intention
	future
	completion
	inEffect
	atMost
	atLeast
	someoneElse
	general
	choices
	idiom
)

// Sets of roles.
const (
	// light words stand between a cue and what it speaks of: "not [on the] Premium plan".
	light = filler | preposition | your | idiom
	// clauseEnd is where a negation or a condition stops.
	clauseEnd = comma | colon | opening | closing | strike | arrow | but | and | known
	phraseEnd = edge | comma | closing | but | and
	modal     = ability | intention
	anyChange = changed | change
)

// cues are the closed classes of words by which a sentence denies, dates, doubts or offers.
// The longest phrase wins. A dash in a phrase stands for any comma or dash.
var cues = []struct {
	role    role
	phrases string
}{
	{filler, `the, a, an, be, to be, been, being, just, really, actually, also, even, already, yet, definitely,
		indeed, again, back, it, that, this, me, us, them, 've, have, has, do, does, did, recently, since then,
		please, plan, tier, level, subscription, account, membership, package, member, user, subscriber, customer,
		version, option, status, one, listed, set, el, la, lo, un, una, le, les, l, une, der, die, das, dem, den, ein,
		eine, einen, einem, il, тариф, тарифе, городе, 的, 了, 套餐, は, が, を, も, プラン, 은, 는, 이, 가`},
	{filler | subject, `you, i, we, it, they, he, she, sie, du, vous, tu, usted, вы, ты, 你, 您`},
	{preposition, `on, in, at, with, for, of, under, as, en, au, im, auf, bei, em, na, no plano, в, на, у, 在, に, で,
		에`},
	{your, `your, yours, ihr, ihre, ihrem, dein, deine, votre, su, seu, tuo, ваш, ваша`},
	{be, `is, are, am, 're, 's, 'm, remains, remain, still, must be, es, esta, estas, est, etes, ist, sind, bist, 是,
		です`},
	{be | subject, `you have, you 've, that you, you have lived, you 've lived`},
	{be | future, `would be, 'd be, will be, 'll be, should be`},
	{valid, `active, activated, included, selected, found, appear, show, exist, chosen, part, correct, right, valid,
		true, accurate, apply, applies, available, enabled, case, what, where, something, possible, allowed,
		supported, accepted, offered, an option`},

	{and, `and, y, et, und, и, 和`},
	{or, `or, nor, either, versus, vs, o, ou, oder, oppure, или, либо, 或, 还是, 還是, または, あるいは, もしくは, 또는, 혹은, 아니면, veya,
		sorry — i mean, sorry — i meant, actually — no —, actually no —, no — wait —, wait — no —, scratch that —`},
	{but, `but, except that, however, although, though, yet you, because, since, so, while, whereas, which, who, as a,
		as an, as you, given that, thanks to, pero, sino, porque, mais, aber, sondern, weil, mas, ma, maar, но, а, 但,
		而是, 因为, けど, ですが`},

	{negation, `not, never, neither, none, cannot, nothing, nobody, no one, hardly, lack, lacks, yet to, declined to,
		refused to, failed to, false that, untrue that, unable, impossible to, dont, isnt, arent, doesnt, didnt, cant,
		wont, wasnt, werent, havent, hasnt, hadnt, couldnt, wouldnt, shouldnt, mustnt, aint, anything but, far from,
		short of, turned down, decided against, other than, ni, nunca, tampoco, ne, n, pas, jamais, aucun, aucune,
		nicht, kein, keine, keinen, keinem, nie, weder, nao, nem, niet, geen, inte, ikke, ej, tidak, bukan, jangan,
		khong, не, нет, ни, δεν, μην, لا, لم, لن, ليس, لست, לא, मत, 不, 没, 沒, 未, 无, 無, 非, 勿, 别, 別, 并非, 並非, 안, 못, ไม่`},
	{negation | nounNegation, `no, non, without, except, excluding, outside, sin, sans, ohne, sem, senza, без`},
	{negationAfter, `ない, なく, なかっ, ません, ず, 아니, 아닙, 아닌, 않, degil, degilsiniz, degilsin, नहीं`},
	{noLonger, `no longer, no more, anymore, any more, any longer, ya no, nicht mehr, nao mais, non piu, niet meer,
		больше не, уже не, 不再`},
	{failure, `wrong, incorrect, false, mistake, error, unavailable, failed, fails, failure, pending, reversed,
		rejected, denied, declined, refused, undone, rolled back, unsuccessful, excluded, not go through, not gone through,
		never went through, never did, never happened`},
	{instead, `instead of, rather than, as opposed to, in place of, en lugar de, en vez de, au lieu de, statt,
		anstatt, em vez de, invece di, вместо`},
	{comparison, `than, unlike, compared to, compared with, everything in, everything from, over, step above,
		step below`},

	{now, `now, current, currently, today, presently, latest, newest, new, these days, at the moment, ahora, actual,
		maintenant, desormais, jetzt, nun, agora, adesso, сейчас, теперь, 现在, 現在, 目前, 今は, 지금, 현재`},
	{past, `was, were, had, era, estaba, estabas, etait, etiez, etais, war, waren, hatten, был, была, были, でした`},
	{formerly, `used to, previously, previous, formerly, former, old, older, prior, originally, original, initially,
		initial, at first, ex, once, started on, started with, started out, started off, started at, starting on,
		starting with, starting out, after being, after having, stint on, stints on, began on, began with, lived,
		in the past, back then, antes, anteriormente, anterior, auparavant, ancien, ancienne, fruher, vorher, zuvor,
		bisher, раньше, ранее, прежде, 以前, 之前, 曾经, 曾經, 原来, 原本, 이전, 예전`},
	{earlier, `before, earlier, ago, until, till, first, last year, last month, last week, yesterday, for a while,
		avant`},
	{later, `then, later, afterwards, after that, subsequently, luego, despues, puis, dann, danach, потом, затем, 后来,
		然后`},
	{ended, `cancelled, canceled, expired, ended, lapsed, discontinued, dropped, removed, left, stopped, retired,
		outdated, obsolete, inactive, gone, terminated, deactivated, quit, gave up, out of date, unsubscribed,
		stopped using, ditched, history, closed, leaving, cancelling, canceling, dropping, stopped paying for, lost,
		opted out of, outgrown, outgrew, goodbye, goodbye to`},
	{replaced, `replaced, replaces, replacing, superseded, supersedes, superseding, swapped, traded, overrides,
		the place of, took over from, taken over from`},
	{changed, `moved, moving, changed, changing, switched, switching, upgraded, upgrading, downgraded, downgrading,
		updated, came, went, gone over, up, down, relocated, migrated, transferred, transitioned, converted, renamed,
		corrected, increased, decreased, raised, lowered, reduced, bumped, rescheduled, reverted, returned, became,
		cambiaste, cambiado, cambio, pasaste, pasado, mudaste, passe, gewechselt, umgezogen, mudou, passato, перешли,
		переехали, 搬, 升级, 升級, 换, 改, 引っ越, 変更, 변경, 이사`},
	{change, `move, change, switch, upgrade, downgrade, update`},
	{from, `from, away from, off, out of, de, del, von, vom, da, van, с, со, из, 从, 從, 由`},
	{fromAfter, `から, 에서`},
	{to, `to, into, onto, by, al, zu, zum, nach, para, naar, 到, 为, 成, へ, 로, 으로`},
	{andBack, `then back, and back again`},
	{said, `said, told, mentioned, gave, shared, provided, noted, asked me to remember, last i heard, last i checked,
		last time, recorded, saved, conversation, chat, message, notes, discussed`},

	{doubt, `probably, presumably, most likely, maybe, perhaps, possibly, might, may or may not, may be, may have,
		could be, could have been, guess, not sure, unsure, not certain, unclear, uncertain, whether,
		doubt, unlikely, is possible that, 's possible, or not, quizas, quiza, tal vez, talvez, peut etre, vielleicht,
		forse, возможно, может быть, 可能, 也许`},
	{doubtAfter, `かもしれ, でしょうか`},
	{condition, `if, unless, suppose, supposing, assuming, in case, provided that, as long as, as soon as, once you,
		once we, once i, once the, once your, once it, when you, wenn, falls, sobald, si, если, 如果`},
	{doYou, `do you, did you, have you`},
	{edge | question, `吗, 嗎, ですか, ますか`},
	{ability, `can, could, may, would, 'd, should, be able to, are able to, am able to, 'm able to, puedo, puede,
		peux, pouvez, kann, konnen, могу, можете, 可以`},
	{intention, `eligible, 'd like, would like, want, wants, wish, consider, considering, recommend, suggest, try,
		you plan to, we plan to, planning, hope to, thinking about, thinking of, interested in, asked about, like to,
		need to, needs to, have to, has to, to get, to unlock, supposed to, tried to, trying to, attempted to,
		wanted to, asked to, about to, intend to, requested a, almost, nearly, requires, how to, let me, let 's,
		happy to, ready to, waiting for, would have, should have, could have, make sure, ensure, please confirm,
		please check, please verify, just to confirm, just confirming, confirming the following`},
	{future, `will, 'll, shall, going to, 将`},
	{completion, `done, made, complete, completed, finished, successful, successfully, success, succeeded, confirmed,
		processed, issued, placed, performed, finalized, finalised, went through, gone through, all set,
		taken care of`},

	{inEffect, `in place, in effect, in force, submitted, filed, recorded`},

	{atMost, `within, under, below, up to, at most, no more than, not more than, no later than, maximum, maximum of`},
	{atMost | comparison, `less than, fewer than`},
	{atLeast, `after, above, exceed, at least, no less than, no earlier than, minimum, minimum of`},
	{atLeast | comparison, `more than, longer than, over`},

	{someoneElse, `someone else, somebody else, another user, another customer, other user, other users,
		other customers, another person, different user, different customer, different person, another account`},
	{general, `costs, includes, offers, gives, provides, comes with, starts at, users, members, customers,
		subscribers, limits, is one of, is better, is cheaper, is available for, is also available`},
	{choices, `one of, offer, options, choices, plans are, plans include, choose from, choose between,
		available plans, for example, for instance, e g, such as, between, range from, ranges from, runs from,
		to go from, going from`},

	// Set phrases that hold a cue and mean nothing by it.
	{idiom, `not only, not just, no worries, no problem, no doubt, without a doubt, not worry, not to worry,
		not forget, not forgotten, not forgot, never forget, none other than, nothing but, no change, no changes,
		or at least, or so, once again, once more, up to date, right now, if i recall, if i remember,
		if memory serves, may recall, may remember, may know, can see, can confirm, can tell, if i 'm not mistaken,
		if i am not mistaken, would say, 'd say, should know, no question, not doubt, can keep, can continue,
		order no, room no, ticket no, account no, invoice no, phone no, not hesitate, feel free, are free to, 're free to,
		no matter, as well as, fully booked, want to confirm, wish to confirm, like to confirm, happy to confirm,
		happy to say, happy to report, was able to, were able to, managed to, went ahead and, gone ahead and,
		please note, 没错, 沒錯, 没问题, 不错, 不过, 不用担心`},
}
