"""The RPCs that read and delete trained models."""

from dataclasses import dataclass
from typing import Any

from google.protobuf.empty_pb2 import Empty

from touchline.api.messages import classifier_message, style_message
from touchline.api.paging import page
from touchline.api.references import check_no_job_uses
from touchline.storage.collection import Collection
from touchline.storage.library import Library
from touchline.v1.classification_pb2 import (
    Classifier,
    DeleteClassifierRequest,
    GetClassifierRequest,
    ListClassifiersRequest,
    ListClassifiersResponse,
)
from touchline.v1.style_pb2 import (
    DeleteStyleRequest,
    GetStyleRequest,
    ListStylesRequest,
    ListStylesResponse,
    Style,
)


@dataclass(frozen=True)
class Models:
    library: Library

    def get_style(self, request: GetStyleRequest) -> Style:
        return style_message(self.library.styles.get(request.name))

    def list_styles(self, request: ListStylesRequest) -> ListStylesResponse:
        styles, token = page(self.library.styles, request)
        return ListStylesResponse(styles=map(style_message, styles), next_page_token=token)

    def delete_style(self, request: DeleteStyleRequest) -> Empty:
        return self._delete(self.library.styles, request.name)

    def get_classifier(self, request: GetClassifierRequest) -> Classifier:
        return classifier_message(self.library.classifiers.get(request.name))

    def list_classifiers(self, request: ListClassifiersRequest) -> ListClassifiersResponse:
        found, token = page(self.library.classifiers, request)
        return ListClassifiersResponse(
            classifiers=map(classifier_message, found), next_page_token=token
        )

    def delete_classifier(self, request: DeleteClassifierRequest) -> Empty:
        return self._delete(self.library.classifiers, request.name)

    def _delete(self, records: Collection[Any], name: str) -> Empty:
        with self.library.changing_references():
            check_no_job_uses(self.library, records.checked(name))
            records.delete(name)
        return Empty()
