"""Words that name no relationship, by their tags. The notation is that of relation_words.py."""

MARKS = {
    # The grammar
    "wh who": "who, whom, whos=, whoever",
    "wh": "what, whats=, whatever",
    "wh which": "which, which one",
    "wh whose": "whose",
    "wh where": "where",
    "wh count": "how many, number of, count of, the count, tally",
    "wh amount": "how much, what share|percent|percentage|portion|proportion|fraction",
    "ask": "give me|us?, show me|us?, tell me|us, get me|us, find, pull up?, fetch, display, enumerate, look up, "
    "i|we would? need|want|like, i am after, looking= for, remind me, map out?, lay out, run me through, run down, "
    "run through, run a screen, screen for?, walk me through, dig up, put together, pull together, rattle off, "
    "hit me with, send me, wondering, curious, want to know, need to know, let me|us see|have|know, help me, trace, "
    "spit out, jot down",
    "ask whether": "whether, is it true, confirm, verify, check if, know if",
    "aux": "do=, does=, did=, will, would, could, can=, ca=, wo=, might, may, must, should, doing=, done=",
    "aux have": "have, has=, had=, having=",
    "have rivalry": "lose",
    "have": "'is|have got=, put, place, win, land, sign up, bag, onboard, qualify",
    "be": "be=, is=, are=, was=, were=, been=, being=, am=, r=, become, became, remain, happen to be, double as, "
    "moonlight as, act as, serve as, qualify as, function as, rank as",
    "be destination": "end up, wind up",
    "be aux": "'is",
    "be include": "include",
    "get demand": "order",
    "filler like": "like, similar to",
    "get": "get, obtain, receive, derive, take, secure, draw",
    "poss": "'s",
    "article": "a=, an=, one of",
    "the": "the",
    "that": "that",
    "generic that": "the company=|firm= that|which|who",
    "of": "of",
    "of among": "among, amongst, out of, within, across",
    "to": "to, into, onto, toward",
    "for": "for",
    "at": "at",
    "on": "on, upon",
    "in": "in, inside, under",
    "from": "from",
    "by": "by",
    "with": "with, w=, alongside",
    "as": "as, when they|it talk about, when they|it discuss|describe|list, when discussing=|listing=",
    "between": "between",
    "through": "through, via, thru, by way of",
    "particle": "up, out, over, off",
    "and": "and, &, +, plus, as well as, along with, /, n=, x=",
    "and versus": "vs=, versus, v=, compared to|with, relative to",
    "and but": "but, yet, while, whilst, whereas",
    "and shared": "∩, in addition to, on top of, intersect, intersected with, cross referenced? with|against, "
    "crossed with",
    "or": "or, and / or, nor",
    "either": "either, any of, at least one of, one or both",
    "comma": ",",
    "also": "also, too, as well, simultaneously, at the same time, at once, additionally",
    "both": "both, each of, all of, all three|four|3|4, every one of, alike",
    "not": "not, never, no=, neither, none, without, wo=, dont=, doesnt=, didnt=, isnt=, arent=, wasnt=, werent=, "
    "hasnt=, havent=, absent, missing, lack, fail to",
    "not unique": "unique to, exclusive to",
    "except": "except, exclude, excl, ex=, other than, besides, apart from, aside from, leave out, skip, ignore, "
    "omit, minus, beyond, not counting, outside of, forget, never mind, strip out, leave aside",
    "generic": "company, firm, names=, anyone, anybody, someone, somebody, everyone, everybody, filer, player, "
    "business, entity, party, ones=, outfit, corporation, issuer, organization, organisation, person, individual, "
    "folks, guys, anything, everything, others=, ticker, registrant, startup, cos=, third party",
    "generic any": "any, all, every",
    "it": "it, itself, the|this|that company=|name=|firm=|stock=, he, she, him",
    "it owner": "its=, his, her",
    "it plural": "they, them, themselves",
    "it plural owner": "their, theirs=",
    "it plural those": "those, these, of them|those|these, that list|group|set, the latter",
    "it plural pair": "the two, the pair, the three, the 2, both of them, both companies=|names=|firms=, "
    "these|those two",
    "else": "else, other, another, elsewhere, at least one other|more",
    "again": "in turn, own=, then, next",
    "say": "name, list, cite, mention, flag, call out, call, identify, disclose, report, say, point to, single out, "
    "name drop, bring up, describe, label, acknowledge, name check, namecheck, reference, state, claim, admit, tag, "
    "peg, note=, notes=, highlight",
    "say view": "see, view, consider, regard, count, treat, deem, think of, perceive, class, classify, reckon",
    "say view fear": "worry about, fear",
    "according": "according to, per",
    "appear": "show up, appear, turn up, come up, pop up, feature, figure",
    "back": "back, in return, reciprocate, return the favor|favour",
    "one_sided": "one sided, one way, unreciprocated, unrequited",
    # What is asked
    "shared": "shared=, common, in common, joint, jointly, overlap, same, intersection, crossover, double up, "
    "doubled= up, duplicate, cross membership, double duty, two hats, dual, split",
    "shared sharing": "share=, shares=, sharing=",
    "shared mutual": "mutual, mutually",
    "turf": "space, field, arena, turf, sandbox, backyard",
    "filler rivalry": "lunch, neck, heels, up at night, awake at night, competitively, competitive, in the way, "
    "outbid, outsell, try to beat, afraid of, scared of, fend|fight|hold off, chase, in the ring, crosshairs, "
    "displace, dethrone, unseat, hard time, to beat, beating=, beats=, watch out for, look out for",
    "filler purse": "finances=, the books, purse strings",
    "filler beyond": "outside",
    "filler behind": "behind",
    "filler keep": "keep",
    "filler wise": "wise",
    "link": "connect, connection, link, linkage, relate, relation, relationship, tie, path, route, chain, associated, "
    "bridge, straddle, involved, hedge, degree of separation, have to do with",
    "profile": "profile, one pager, onepager, one page, overview, snapshot, primer, tear sheet, tearsheet, dossier, "
    "rundown, lowdown, fact sheet, tell me|us about, brief me, know about, have on, up to speed, background on",
    "change": "change, diff, difference, differ, different, evolve, shift, delta, redline, what is|'is new, moved=, "
    "trend",
    "compare": "compare, comparison, year over|on year, yoy, y / y",
    "new": "new, newly, joined=, add, addition, first time, newcomer, start, begin, began, debut",
    "dropped": "drop, disappear, vanish, remove, stop, fall off|out|away, drop off|out, left= out|off of?, delete, "
    "cease, taken off|out of",
    "dropped still_gone": "no longer, not anymore, anymore, any more, gone=",
    "former": "former, formerly, previous, previously, past, used= to, outgoing, one time, erstwhile, old, prior",
    "former leaving": "depart, departure, left=, quit, resign, resignation, retire, step down|off|aside, exited=",
    "replace": "succeed, successor, replacement, take over as",
    "ever": "ever, historically, all time, at any time|point, in any year, over the years, over time, "
    "past and|or present, current and|or former|past, historical",
    "tier": "indirect, indirectly, second|2nd order|degree|tier|level|hand|hop|derivative|layer, tier|level 2|two|ii, "
    "tier2, t2, two|2 hop|step|level|tier|degree|layer|link removed?, "
    "one step|hop|level|tier|layer removed|further|deeper|beyond|past, second|2nd wave|round, once removed, "
    "layer|tier|level beneath|below|behind|under, intermediary, middleman, middlemen, sub tier, secondhand, 2 tier",
    "tier third": "third|3rd order|degree|tier|level|hop, tier|level 3|three|iii, tier3, "
    "three|3 hop|step|level|tier|degree|layer",
    "direct": "direct, directly, tier|level 1|one, tier1, first order|tier|degree, immediate",
    "top": "top, biggest, largest, number one, no 1, most important|significant, single largest|biggest",
    "rank": "rank, sort, order by, in order, descending",
    "most": "most, the most, most often|frequently|commonly|widely, most common|popular|shared|frequent, busiest",
    "deal_agreed": "pending, agree, announce, propose, plan to, in the process of, not yet closed, outstanding",
    "deal_closed": "close, complete, finalize, finalise, consummate",
    "deal_called_off": "call off, called= it off, terminate, abandon, cancel, cancelled, scrap, fall through|apart, "
    "failed=, try to, attempt, walk away, blocked=, collapse, broken, abort",
    "revenue": "revenue, for business=, money, net sales=|revenue, sales=, turnover, top line, topline, rev, revs=, "
    "share|percent|percentage of total|net? revenue|sales=, revenue|sales share",
    "revenue concentration": "concentration, concentrated",
    "mine": "my|our portfolio|holding|book|position|long|short|fund|stock, the portfolio, i|we own|hold, "
    "my|our portfolio company|name|holding",
    "wh whose demand": "whose capex|spending|budget",
    "demand": "cut|slash|lower|trim|pull|reduce its|their? back? on? guidance|order|capex|spending|forecast|outlook, "
    "guide down|lower, production|order|capex|guidance|spending cut, destock, stop buying|ordering, slowdown, miss, "
    "warn, spend less",
    "outage": "fire, outage, earthquake, quake, shortage, burn, offline, shut down, shutdown, go down|dark, halt, "
    "flood, strike, blockade, export ban, stop shipping|supplying|producing, can|ca not ship|deliver|supply",
    "consequence": "happen to, what if, mean for, go wrong, fare, cope, withstand, survive",
    "risk": "risk, risk factor, headwind, downside, what could go wrong, vulnerability",
    # Where a clause ends
    "stop": "., !, ;, :, —, (, )",
    "stop question": "?",
    "stop restate": "ie=, that is to say, meaning=, i mean, in other words, namely, put differently|another way",
    "stop aside": "if, because, since, given, assuming, suppose, supposing, in case, after, once, so, unless, "
    "in the event, eg=",
    # Questions for passages
    "passage": "why, how, how many times, how long, when, explain, summarize, summarise, summary, discuss, "
    "say about|regarding|on, talk about, comment, what happened=, what drove, reason, strategy, opinion, recommend, "
    "should i|we, write, draft",
    "metric": "margin, eps, earnings, profit, profitable, profitability, income, ebitda, ebit, cash, cash flow, "
    "capex, capital expenditure, debt, dividend, buyback, repurchase, guidance, outlook, valuation, price, "
    "stock price, market cap, inventory, ratio, growth, grow, expense, cost, tax, asset, liability, goodwill, "
    "backlog, employee, headcount, 's pay, compensation, salary, bonus, paid=, results=, performance, perform, "
    "market share, consensus, estimate, forecast, payable, receivable, liquidity, segment, age, tenure, retention, "
    "policy, payment, term, beat, react, reaction, "
    "export|import|price|internal|quality control|restriction|rule|license|licence, balance sheet, working capital, "
    "r & d, sg & a, fine, weather",
    "unknown_relation": "audit, auditor, accountant, lend, lender, bank, banker, creditor, underwrite, underwriter, "
    "sue, sued=, suing=, lawsuit, litigation, litigate, regulate, regulator, landlord, lawyer, law firm, advisor, "
    "adviser, advise, insure, insurer, divest, divestiture, spin off|out, spun off|out, spinoff, sell off, married, "
    "finance, fund=, funds=",
    # Conditions that the graph cannot test
    "condition": "based, headquartered, located, domiciled, foreign, domestic, overseas, offshore, private, "
    "privately, unlisted, small cap, large cap, mid cap, cheap, cheapest, undervalued, overvalued, bankrupt, female, "
    "non exec|executive, woman, women, male, independent, oldest, youngest, smallest, "
    "sanctioned, unprofitable, fastest, billion, million",
    "place": "china, chinese, taiwan, taiwanese, japan, japanese, korea, korean, asia, asian, europe, european, "
    "germany, german, america, american, united states, usa, india, indian, israel, israeli, ireland, irish, uk, "
    "united kingdom, british, canada, canadian, mexico, france, french, netherlands, dutch, singapore, hong kong, "
    "malaysia, vietnam, thailand, switzerland, swiss, delaware, california, texas, nevada, cayman, bermuda, "
    "luxembourg, russia, brazil, australia",
    # What is supplied. These narrow a question; "goods" alone do not.
    "goods": "private label, chip, part, component, goods, stuff, merchandise, input, material, raw material, gear, "
    "kit, hardware, thing, shipment, socket, machine, device, equipment, output, wares, services=, technology, tech, "
    "unit, item, supplies= from, capacity, volume",
    "goods topic": "wafer, silicon, semiconductor, semi, semis=, memory, dram, nand, flash, hbm, gpu, cpu, fpga, "
    "asic, soc, processor, server, storage, disk, drives=, ssd, hdd, battery, cell, substrate, tool, lithography, "
    "litho, euv, optic, optical, laser, networking, modem, cloud, software, database, data center, datacenter, ai, "
    "gaming, graphics, automotive, auto, engine, ingredient, food, coffee, beverage, snack, drug, pharma, chemical, "
    "gas, steel, display, sensor, ip, eda, pc, smartphone, mobile, defense, aerospace, electronics, retail, "
    "logistics, analog, wireless",
    "goods topic work": "manufacturing=, contract manufacturing=, production, assembly, packaging=, testing=, "
    "fabrication, hosting=, back end, backend",
    "goods topic kind": "chipmaker, chip maker|company|name, toolmaker, biotech",
    "goods topic kind outlet": "retailer, grocer, hyperscaler, oem, automaker, carmaker, prime, tier 1s=, telco, "
    "carrier",
}

# Words that change nothing in a relationship question.
FILLER = (
    "january, february, march, april, june, july, august, september, october, november, december, monday, tuesday, "
    "wednesday, thursday, friday, i, me, my, mine, we, us, our, ours=, you, your, please, pls, plz, thanks, thank, "
    "thx, hi, hey, hello, ok, okay, yo, um, hmm, well, just, quick, quickly, question, q, one, really, actually, "
    "exactly, basically, roughly, again, still, now, right now, right, today, currently, current, present, presently, "
    "these days, nowadays, at the moment, lately, recent, recently, latest, so far, to date, already, there, here, "
    "this, some, such, kind, sort of, type, main, mainly, major, key, primary, primarily, principal, principally, "
    "chief, big, large, significant, important, notable, core, critical, closest, nearest, fiercest, toughest, "
    "strategic, known, full, whole, entire, complete list, total, overall, real, actual, specific, specifically, "
    "particular, explicitly, publicly, public, heavily, heavy, mostly, largely, meaningful, meaningfully, materially, "
    "much, many, lot, more, very, only, even, about, around, history, chunk, slice, the work=, history, "
    "for market? share=, shortlist, slate, pool, picture, rolodex, mix, group, makeup, stack, bench, network, scan, "
    "regarding, re, ask about, or otherwise, as management see|view|list|name|describe, as they|it see|view, "
    "based on, bucket, of late, factory, plant, than, external, outsourced=, sole, single, filing, document, "
    "doc, disclosure, sec, edgar, data, dataset, graph, coverage, universe, i|we cover|follow|track|have|got, "
    "you have|got|know, loaded, on file, on record, a list, the list, full list, list of, names= of, roster, lineup, "
    "set, table, breakdown, detail, info, information, evidence, quote, with source, citation, know, think, believe, "
    "idea, sense, look, looking= at, take a look, check, sanity check, let, go, come, way, side, end, time, day, "
    "week, morning, overnight, tomorrow, yesterday, year, fiscal, annual, quarter, memo, model, pitch, thesis, deck, "
    "call prep, prep, meeting, pm, analyst, desk, research, working= on, i am, long, short, bet, trade, worry, "
    "worried, good, best, great, sure, maybe, probably, likely, possible, potential, potentially, anyway, btw, fyi, "
    "asap, sorry, dumb, silly, simple, first, last, member, team, role, job, title, seat, post, spot, slot, area, "
    "world, marketplace, front, landscape, base, handle, responsible, day to day, sitting=, incumbent, serving= as, "
    "each, each other, one another, two, three, together, respectively, combined, etc, away, down, further, deep, "
    "deeper, step, hop, level, layer, somewhere, anywhere, ultimately, typically, usually, generally, often, always, "
    "on earth, the heck, the hell, bunch, couple, few, several, various, corporate, commercial, commercially, "
    "section, paragraph, item 1, active, existing, biz, inc, corp, co, ltd, look after, "
    "and? how has|have? that|the|its|their|each share|percentage has|have? move|change|trend|evolve, "
    "named or not|unnamed, named and unnamed, whether named or not, "
    "should|would|do i|we|you compare|benchmark|comp|measure, budget, spent=, if any, matter, track record, follow, "
    "cross, pick, target=, targets=, for a living, hard, hardest"
)
