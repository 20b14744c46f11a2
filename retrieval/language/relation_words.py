"""The nouns and verbs that name relationships.

Phrases are separated by commas and match in any inflection. `a|b` is either word and `a?` an optional one. A word
that ends in `=` matches only as written. Tags say how a phrase behaves in repairs.py.
"""

from filingraph.retrieval.language.meaning import Way
from filingraph.retrieval.language.symbols import Symbol
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.titles import BOARD_OFFICES, OFFICES


def role(relation: R | Way, *tags: str, about: str | None = None) -> Symbol:
    return Symbol("role", frozenset(tags), Way.to(relation, about=about) if isinstance(relation, R) else relation)


def verb(relation: R, *tags: str) -> Symbol:
    """`relation` is what the verb's subject is to its object: whoever sells to a company is its supplier."""
    return Symbol("verb", frozenset(tags), Way.to(relation))


_DIRECTORS, _SUPPLIERS = Way.to(R.DIRECTORS), Way.to(R.SUPPLIERS)

ROLES = [
    (
        role(R.SUPPLIERS),
        "supplier, supply partner, sourcing partner, source= of supply, seller, subcontractor, licensor",
    ),
    (
        role(R.SUPPLIERS, "mass", "chain"),
        "supply chain|base|side|network|line, supplychain, supplier|vendor base|list|roster|network|concentration, "
        "supply|supplier|vendor exposure|dependence|dependency, procurement, bill of materials, bom",
    ),
    (role(Way("chain", (_SUPPLIERS, _SUPPLIERS))), "sub supplier|vendor, subsupplier"),
    (role(R.SUPPLIERS, "mass", "stream"), "upstream, up stream, up the supply|value? chain"),
    (role(R.CUSTOMERS, "mass", "stream"), "downstream, down stream, down the supply|value? chain"),
    (role(R.SUPPLIERS, "loose"), "vendor, provider, manufacturer, maker, producer, contractor, assembler, builder"),
    (
        role(R.SUPPLIERS, "loose", about="foundry, wafer"),
        "foundry, fab, foundry|fab partner, wafer fab, chip fab, fab house, fabricator",
    ),
    (
        role(R.SUPPLIERS, "loose", about="assembly, test, packaging"),
        "osat, osat|assembly|packaging|test partner|house, packager, subcon",
    ),
    (
        role(R.SUPPLIERS, "loose", about="manufacturing"),
        "contract manufacturer, manufacturing|production|ems partner, ems, odm, cm, co packer, copacker",
    ),
    (
        role(R.CUSTOMERS),
        "customer, client, purchaser, account=, accounts=, end user|customer, user, licensee, offtaker, design win, "
        "dependents=, dependants=, key|major|big|top|large account, customer|client name|account|logo, logo, cust",
    ),
    (role(R.CUSTOMERS, "buyer"), "buyer"),
    (
        role(R.CUSTOMERS, "mass"),
        "clientele, customer|client base|list|roster|book|mix, customer|client|revenue|sales concentration, "
        "customer|client exposure|dependence, order book",
    ),
    (
        role(R.CUSTOMERS, "loose", about="distributor, reseller"),
        "distributor, reseller, bottler, dealer, franchisee, disti, distie, wholesaler, "
        "channel|distribution|retail partner, sales|distribution channel",
    ),
    (
        role(R.COMPETITORS),
        "competitor, rival, peer, comp, comparable, challenger, adversary, opponent, foe, enemy, nemesis, archrival, "
        "contender, alternative, substitute, competitive threat, threat, peer company",
    ),
    (
        role(R.COMPETITORS, "mass"),
        "competition, rivalry, opposition, "
        "comp|peer|competitor|competitive set|group|list|universe|table|field|sheet, "
        "competitive|competitor landscape|map|picture|environment|lineup|overview, compset",
    ),
    (
        role(Way("all", (Way.to(R.COMPETITORS), Way.to(R.TRADING))), "frenemy"),
        "frenemy, frienemy, coopetition, co opetition, coopetitor",
    ),
    (
        role(R.PARTNERS),
        "partner, ally, collaborator, partnership, alliance, collaboration, joint venture partner?, jv partner?, "
        "tie up",
    ),
    (
        role(R.ACQUISITIONS, "deal"),
        "acquisition, takeover, buyout, deal=, merger, acquisition|takeover|buyout target, acquiree, transaction",
    ),
    (
        role(R.ACQUISITIONS, "mass"),
        "m & a, m and a, m & a deal|history|activity|target|record, deals=, deal history|activity|sheet|flow|list, "
        "acquisition history|activity|spree|record, bolt on, bolt ons=, tuck in, tuck ins=, dealmaking, "
        "shopping spree, buying spree, merger and|& acquisition, inorganic growth|move",
    ),
    (role(R.ACQUIRERS), "acquirer, acquiror, suitor, bidder, new owner|parent, acquiring company"),
    (role(R.SUBSIDIARIES), "subsidiary, sub, subs=, legal entity, affiliate, exhibit|ex 21"),
    (role(Way("any", (Way.to(R.PARENTS), Way.to(R.ACQUIRERS)))), "parent company?, corporate parent"),
    (role(R.OWNERS), "owner, ownership"),
    (role(R.HOLDERS), "holder, shareholder, stockholder, investor, share holder, shareholder base|register"),
    (role(R.HOLDINGS), "holdings=, holding=, position, stake, investment, portfolio, constituent"),
    (
        role(R.OFFICERS),
        "officer, executive officer?, exec, manager, leader, neo, named executive officer?, senior manager",
    ),
    (
        role(R.OFFICERS, "mass"),
        "management team?, leadership team?, c suite, csuite, top brass, mgmt, "
        "executive|exec|senior team|bench|suite, management bench|roster",
    ),
    (role(R.PEOPLE), "insider, key person, director and|& officer, officer and|& director, d & o"),
    (role(R.DIRECTORS), "director, board member, member of the? board, boardmember, nominee, trustee"),
    (role(R.BOARDS, "board", "mass"), "board, board of director, boardroom, bod, board seat|composition|roster|lineup"),
    (
        role(R.BOARDS, "board", "outside"),
        "directorship, other|outside|external seat|gig, "
        "other|outside|external|additional public? company? board seat|role|membership|position|commitment?",
    ),
    (
        role(_DIRECTORS, "shared", "interlock"),
        "board|director? interlock, interlocking director|directorate|board|directorship, "
        "board|director overlap|connection|crossover, board|director= level? tie|link, cross directorship",
    ),
    (role(_DIRECTORS, "overboarded"), "overboarded director?, over boarded director?, overboarding, busy director"),
    (role(R.EMPLOYERS), "employer, day job"),
    (role(R.PRODUCTS, "soft"), "product line|portfolio|lineup|family?, brand, offering"),
    (role(R.MARKETS, "soft", "sector"), "industry, sector, sic code?"),
    (role(R.MARKETS, "soft"), "end? market, vertical"),
    (role(R.TRADING), "trading|trade|commercial partner, commercial tie|relationship|link, value chain"),
    (role(R.COUNTERPARTIES), "counterparty, ecosystem, business partner|relationship|tie, neighbour, neighbor"),
    (role(Way.to(R.OFFICERS, title="CEO")), "boss, top dog, head honcho, top job, top exec=, top executive="),
    *(
        (
            role(Way.to(R.PEOPLE if office in BOARD_OFFICES else R.OFFICERS, title=office), "office"),
            f"{office}, {calls}",
        )
        for office, (_, calls) in OFFICES.items()
    ),
]

VERBS = [
    (
        verb(R.SUPPLIERS),
        "supply, sell to|into|through|via|thru, ship, provide, furnish, deliver, feed, cater, equip, vend, "
        "make money, earn from, invoice, bill, license to, export, designed into, win business|socket|order, "
        "have a? socket|content in|at|with, get paid, sell in to, peddle, do work for, subcontract for, "
        "move product|goods|volume through|via, go to market through|via, market through|via",
    ),
    (
        verb(R.SUPPLIERS, "earning"),
        "revenue|business|money|income|turnover come? from|off, sales=|shipment|output go|flow to, "
        "revenue|sales= exposure|tied to, sales= come? to|into|from|through",
    ),
    (verb(R.SUPPLIERS, "send"), "send"),
    (verb(R.SUPPLIERS, "sell"), "sell, offer"),
    (verb(R.SUPPLIERS, "serve"), "serve, service"),
    (
        verb(R.SUPPLIERS, "make"),
        "make, manufacture, build, produce, fabricate, fabbed=, fabbing=, assemble, package, test, host, process, "
        "power, put together, churn out, crank out, bottle",
    ),
    (
        verb(R.CUSTOMERS),
        "source, procure, order from, place order, outsource, farm out, subcontract, contract out, pay, "
        "dual|second|multi|sole|single source from|with|at, carry, stock=, stocks=, license from, "
        "shop at|with, import, consume, tape out, spend with|on|at, fab=|fabs=|manufacture|produce at|with, "
        "spend money, write the? check|cheque, take delivery|supply, hire, send work|order, give business, offload, "
        "hand off",
    ),
    (verb(R.CUSTOMERS, "two_way"), "license, move=, moves=, distribute, resell"),
    (verb(R.CUSTOMERS, "fitted"), "design in, install, deploy, adopt, embed"),
    (
        verb(R.CUSTOMERS, "share_of"),
        "account for, make up, represent, contribute, comprise, constitute, generate, drive",
    ),
    (
        verb(R.CUSTOMERS, "use"),
        "use, utilize, utilise, tap, turn to, go to, go through, run on, build on, contract with?, engage, employ, "
        "leverage",
    ),
    (
        verb(R.CUSTOMERS, "use", "depend"),
        "depend, dependent, dependence, dependency, rely, reliant, reliance, lean on, count on, bank on, need=, "
        "needs=, hinge on, beholden, hooked on, hostage, at the mercy of, levered to, leveraged to, geared to, "
        "live off, ride on, supply|supplier|sourcing risk, "
        "can|ca|could not live|do|operate|function|survive|ship|run|work|manage without",
    ),
    (
        verb(R.CUSTOMERS, "use", "depend", "exposed"),
        "expose, exposure, hurt, affect, impact, hit, at risk, vulnerable, suffer, feel it, "
        "feel the pain|pinch|hit|heat, in trouble, disrupt, blast radius, fallout, contagion, knock on, ripple, "
        "read through|across, readthrough, readacross, in the firing line, on the hook, squeeze, casualty, "
        "collateral damage, spillover, sensitive to, left short|stranded|scrambling, screwed, scramble",
    ),
    (
        verb(R.COMPETITORS),
        "compete, lose a? design win to, sell against, substitute for, a run for its=|their|the money, "
        "instead of, lose deal|business|customer|order|sale|bid|socket to, "
        "go|come|run|stack|line|match|square|bump up against, up against, against, go head to head, head to head, "
        "go toe to toe, toe to toe, fight, battle, vie, contend, take on, face off, square off, square up to, "
        "scrap with, spar, duke it out, slug it out, lock horn, butt head, jostle, challenge, threaten, run into, "
        "bump into, take|steal|win|gain|lose|grab market? share, eat into, undercut, outcompete, go after, clash, "
        "tangle, play in the same space|market|sandbox|arena, in the same space|market|business|arena|game, encroach, "
        "breathe down, nip at, gun for, cross sword, do battle, at war, trade blow",
    ),
    (verb(R.COMPETITORS, "face"), "face"),
    (verb(R.COMPETITORS, "replace"), "replace"),
    (verb(R.PARTNERS), "collaborate, team up, cooperate, co develop, join force, partner up"),
    (verb(R.COUNTERPARTIES, "use"), "work with, deal with, dealing="),
    (
        verb(R.TRADING),
        "have an? supply|purchase agreement|contract|deal with, supply|purchase agreement|contract with, do business, "
        "does business, did business, doing= business, trade with, transact",
    ),
    (
        verb(R.ACQUIRERS),
        "take over|out|private, snap|scoop|pick|gobble|swallow|buy|roll|hoover|snatch up, absorb, snap, scoop, "
        "swallow, make an|a offer|bid|play for, pay up for, shell|fork|splash out for|on, gobble, buy out, bid for, "
        "fold in, tucked= in, bolted= on, snag, nab, bring in house",
    ),
    (verb(R.ACQUIRERS, "buy"), "buy, purchase, acquire, pay for"),
    (
        Symbol("verb", way=Way("any", (Way.to(R.ACQUIRERS), Way.to(R.ACQUISITIONS)))),
        "merge, combine with, end|wind up with",
    ),
    (verb(R.ACQUISITIONS), "sell itself, get sold to"),
    (verb(R.OWNERS), "own, control"),
    (verb(R.OWNED, "member"), "belong to, part of, a unit|division of"),
    (verb(R.HOLDERS, "hold"), "hold, invest in, have|hold|own a? stake|position|shares= in|of"),
    (
        verb(R.DIRECTORS, "sit"),
        "sit, serve on, seated=, have|hold a? board? seat, on the board, sit|serve on the board of? director?, "
        "join the board",
    ),
    (verb(R.PEOPLE, "job"), "work at|for, work, employed at|by, affiliated, moonlight"),
    (
        Symbol("verb", frozenset({"lead"}), Way.to(R.OFFICERS, title="CEO")),
        "run, lead, head up?, helm, at the helm, in charge, call the shot, steer, in the corner office, "
        "at the top|head of|at",
    ),
    (verb(R.OFFICERS), "manage"),
    (Symbol("verb", way=Way.to(R.PEOPLE, title="chair")), "chaired=, preside over?"),
    (Symbol("verb", way=Way.to(R.PEOPLE, title="founder")), "founded="),
    (verb(R.PARTICIPANTS, "soft"), "operate in, play in, active in, participate in"),
]
